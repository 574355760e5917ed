# conda env create -f environment.yml && conda activate scisumm && scisumm study
name: scisumm
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.14
  - git
  - gensim>=4.4
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.3
  - matplotlib-base>=3.9
  - nltk>=3.9.1
  - numpy>=2.0
  - pandas>=2.2
  - pandoc=3
  - papermill>=2.6
  - pot>=0.9.6,<0.9.7
  - pytorch-cpu>=2.6
  - scikit-learn>=1.7
  - scipy>=1.14
  - seaborn-base>=0.13
  - transformers>=4.46
  - pip
  # The project itself, and the small packages that pyproject.toml adds.
  - pip:
      - --editable .[study]
