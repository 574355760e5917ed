<PAPER>
<S sid="0">Graph Propagation for Word Sense Disambiguation</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We propose a semi-supervised algorithm for word sense disambiguation.</S>
		<S sid="2" ssid="2">It spreads sense labels from a few annotated examples over a graph of similar contexts.</S>
		<S sid="3" ssid="3">With ten examples a sense it matches a supervised classifier trained on fifty.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">Many frequent words have several senses.</S>
		<S sid="5" ssid="2">Supervised disambiguation works well, but sense-annotated data is expensive.</S>
		<S sid="6" ssid="3">We set out to reduce the amount of annotation that a new word requires.</S>
		<S sid="7" ssid="4">Our assumption is that occurrences of a word in similar contexts share a sense.</S>
	</SECTION>
	<SECTION title="Related Work" number="2">
		<S sid="8" ssid="1">Bootstrapping grows a labelled set from seed collocations (Sample C, 2005).</S>
		<S sid="9" ssid="2">Its early mistakes are never corrected.</S>
		<S sid="10" ssid="3">Dictionary methods need no labels but seldom beat the most frequent sense [7].</S>
	</SECTION>
	<SECTION title="The Propagation Algorithm" number="3">
		<S sid="11" ssid="1">Every occurrence of the target word becomes a node of the graph.</S>
		<S sid="12" ssid="2">Each node is linked to its ten nearest neighbours by the Jensen-Shannon divergence of their context features.</S>
		<S sid="13" ssid="3">The features are surrounding lemmas, local collocations and part-of-speech tags.</S>
		<S sid="14" ssid="4">Sense labels are propagated along the weighted edges until convergence, while the seed nodes stay fixed.</S>
		<S sid="15" ssid="5">Each unlabelled node finally receives its most probable sense.</S>
	</SECTION>
	<SECTION title="Experiments" number="4">
		<S sid="16" ssid="1">We evaluate on a lexical sample of forty nouns and verbs.</S>
		<S sid="17" ssid="2">The baseline is a support vector machine with the same features.</S>
		<S sid="18" ssid="3">With ten seeds a sense, label propagation reaches 71.5% accuracy against 64.8% for the support vector machine.</S>
		<S sid="19" ssid="4">The advantage disappears when all the training data is used.</S>
		<S sid="20" ssid="5">Verbs remain harder than nouns.</S>
	</SECTION>
	<SECTION title="Conclusion" number="5">
		<S sid="21" ssid="1">Label propagation makes good use of unlabelled contexts.</S>
		<S sid="22" ssid="2">Annotation effort is therefore better spread over many words than spent on a few.</S>
		<S sid="23" ssid="3">We will next choose the seeds by active learning.</S>
	</SECTION>
</PAPER>
