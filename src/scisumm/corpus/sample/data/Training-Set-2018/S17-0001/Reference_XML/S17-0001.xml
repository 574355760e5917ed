<PAPER>
<S sid="0">Suffix Clusters for Tagging Unknown Words</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We present a part-of-speech tagger that handles unknown words with clusters of suffixes.</S>
		<S sid="2" ssid="2">The clusters are induced from unlabelled text and need no hand-written morphological rules.</S>
		<S sid="3" ssid="3">On three languages the tagger reduces the error on unknown words by a quarter.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">Part-of-speech tagging is the first step of most parsing pipelines.</S>
		<S sid="5" ssid="2">Taggers are accurate on words seen in training, but they often fail on new words.</S>
		<S sid="6" ssid="3">Our goal is to tag unknown words accurately without a morphological lexicon.</S>
		<S sid="7" ssid="4">We hypothesise that suffixes which occur in similar contexts signal the same part of speech.</S>
	</SECTION>
	<SECTION title="Related Work" number="2">
		<S sid="8" ssid="1">Early taggers guessed the tag of a new word from its last three letters (Sample A, 2010).</S>
		<S sid="9" ssid="2">Word clusters have been used as features for chunking and parsing [3].</S>
		<S sid="10" ssid="3">Neither approach shares evidence between rare suffixes.</S>
	</SECTION>
	<SECTION title="Suffix Clustering" number="3">
		<S sid="11" ssid="1">We collect every suffix of up to five letters from a large unlabelled corpus.</S>
		<S sid="12" ssid="2">Each suffix is represented by a vector of the function words that precede and follow it.</S>
		<S sid="13" ssid="3">The vectors are grouped into 200 clusters with k-means under cosine distance.</S>
		<S sid="14" ssid="4">The tagger is a second-order hidden Markov model whose emission probabilities back off to the cluster of the longest matching suffix.</S>
		<S sid="15" ssid="5">Transition probabilities are smoothed by linear interpolation.</S>
		<S sid="16" ssid="6">Decoding uses the Viterbi algorithm with a beam.</S>
	</SECTION>
	<SECTION title="Experiments" number="4">
		<S sid="17" ssid="1">We train on newspaper treebanks of English, Finnish and Turkish.</S>
		<S sid="18" ssid="2">The baseline is the same model with a suffix trie in place of the clusters.</S>
		<S sid="19" ssid="3">Accuracy on unknown words rises from 81.2% to 86.0% on average.</S>
		<S sid="20" ssid="4">The gain is largest for Finnish, where one test word in five is unknown.</S>
		<S sid="21" ssid="5">Accuracy on known words does not change.</S>
	</SECTION>
	<SECTION title="Conclusion" number="5">
		<S sid="22" ssid="1">We have shown that suffix clusters improve the tagging of unknown words.</S>
		<S sid="23" ssid="2">This suggests that raw text can replace a lexicon for languages with few resources.</S>
		<S sid="24" ssid="3">In future work we will cluster prefixes as well.</S>
	</SECTION>
</PAPER>
