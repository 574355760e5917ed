<PAPER>
<S sid="0">Projecting Named Entities across Parallel Text</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We train named entity recognisers for new languages without annotating them.</S>
		<S sid="2" ssid="2">Entity labels are projected from English through word alignments and then filtered.</S>
		<S sid="3" ssid="3">The resulting recognisers come within seven points of supervised ones.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">Annotated corpora of named entities exist for few languages.</S>
		<S sid="5" ssid="2">Parallel text is far more widely available.</S>
		<S sid="6" ssid="3">The aim of this work is to transfer an English recogniser to languages that have no labelled data.</S>
		<S sid="7" ssid="4">Direct projection is noisy, because alignments and source labels both contain errors (Sample F, 2011).</S>
	</SECTION>
	<SECTION title="Projection and Filtering" number="2">
		<S sid="8" ssid="1">We tag the English side of a parallel corpus with an existing recogniser.</S>
		<S sid="9" ssid="2">Each entity is projected onto the shortest target span that covers its aligned words.</S>
		<S sid="10" ssid="3">A transliteration model scores how similar the two names sound.</S>
		<S sid="11" ssid="4">Sentences that contain an entity with a low transliteration score are removed.</S>
		<S sid="12" ssid="5">A conditional random field with character n-gram features is trained on the remaining sentences.</S>
		<S sid="13" ssid="6">One round of self-training on monolingual news adapts the model to the test domain.</S>
	</SECTION>
	<SECTION title="Experiments" number="3">
		<S sid="14" ssid="1">We use parliamentary proceedings in Spanish, Dutch and Greek.</S>
		<S sid="15" ssid="2">Filtering removes about 40% of the sentences.</S>
		<S sid="16" ssid="3">The projected recognisers obtain an average F-score of 72.6, against 79.4 for supervised training.</S>
		<S sid="17" ssid="4">Without the filter the F-score falls by nine points.</S>
		<S sid="18" ssid="5">Organisations are the hardest class, since their names are often translated.</S>
	</SECTION>
	<SECTION title="Conclusion" number="4">
		<S sid="19" ssid="1">Careful filtering makes annotation projection competitive.</S>
		<S sid="20" ssid="2">The quality of projected data evidently matters more than its quantity.</S>
		<S sid="21" ssid="3">We plan to project from several source languages at once.</S>
	</SECTION>
</PAPER>
