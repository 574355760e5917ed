<PAPER>
<S sid="0">Sentence Compression by Integer Programming</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We cast sentence compression as an integer linear program.</S>
		<S sid="2" ssid="2">Linguistic constraints keep the output grammatical.</S>
		<S sid="3" ssid="3">The method needs no parallel corpus and rivals supervised systems.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">Sentence compression shortens a sentence while preserving its main content.</S>
		<S sid="5" ssid="2">It is useful for summaries and subtitles.</S>
		<S sid="6" ssid="3">Supervised models need pairs of long and short sentences, which are scarce [1].</S>
		<S sid="7" ssid="4">We seek a compression model that works without such pairs.</S>
	</SECTION>
	<SECTION title="The Model" number="2">
		<S sid="8" ssid="1">A binary variable for each word says whether the word is kept.</S>
		<S sid="9" ssid="2">The objective combines a trigram language model with a significance score for content words.</S>
		<S sid="10" ssid="3">Constraints require that a modifier is kept only if its head is kept.</S>
		<S sid="11" ssid="4">Further constraints keep the subject and object of every retained verb.</S>
		<S sid="12" ssid="5">The desired length is one more linear constraint.</S>
		<S sid="13" ssid="6">An off-the-shelf solver finds the optimal compression in under a second.</S>
	</SECTION>
	<SECTION title="Experiments" number="3">
		<S sid="14" ssid="1">We compress 1,200 sentences from broadcast news.</S>
		<S sid="15" ssid="2">Output is compared with reference compressions by the F-score of grammatical relations.</S>
		<S sid="16" ssid="3">The constrained model scores 68.1, close to the 69.5 of a supervised system.</S>
		<S sid="17" ssid="4">Without constraints the score drops to 51.0.</S>
		<S sid="18" ssid="5">Long coordinations cause most of the errors.</S>
	</SECTION>
	<SECTION title="Conclusion" number="4">
		<S sid="19" ssid="1">Global constraints can take the place of training data in compression.</S>
		<S sid="20" ssid="2">The framework is easy to extend with new constraints.</S>
		<S sid="21" ssid="3">We will apply it to whole documents.</S>
	</SECTION>
</PAPER>
