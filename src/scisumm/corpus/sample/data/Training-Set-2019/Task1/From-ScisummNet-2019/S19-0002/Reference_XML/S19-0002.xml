<PAPER>
<S sid="0">Learning Paraphrases from News Headlines</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We extract paraphrases from the headlines of articles about the same event.</S>
		<S sid="2" ssid="2">A monolingual aligner turns pairs of headlines into pairs of phrases.</S>
		<S sid="3" ssid="3">The paraphrases improve the recall of a question answering system.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">The same fact can be expressed in many ways.</S>
		<S sid="5" ssid="2">Thesauri list synonyms but few longer phrases.</S>
		<S sid="6" ssid="3">Newspapers describe each event many times in different words (Sample G, 2009).</S>
		<S sid="7" ssid="4">We exploit this redundancy to build a large paraphrase table.</S>
	</SECTION>
	<SECTION title="Extracting Paraphrases" number="2">
		<S sid="8" ssid="1">Articles published on the same day are clustered by the named entities that they mention.</S>
		<S sid="9" ssid="2">Two headlines of a cluster form a pair if their cosine similarity lies between 0.3 and 0.8.</S>
		<S sid="10" ssid="3">The upper bound excludes near copies.</S>
		<S sid="11" ssid="4">Identical words serve as anchors, and the phrases between the anchors are aligned.</S>
		<S sid="12" ssid="5">Each phrase pair is scored by the number of distinct events in which it occurs.</S>
		<S sid="13" ssid="6">Names and numbers are replaced by slots.</S>
	</SECTION>
	<SECTION title="Experiments" number="3">
		<S sid="14" ssid="1">Five years of news yield 310,000 phrase pairs.</S>
		<S sid="15" ssid="2">In a random sample, 82% of the pairs are correct paraphrases.</S>
		<S sid="16" ssid="3">Most wrong pairs are related by entailment in one direction only.</S>
		<S sid="17" ssid="4">Expanding queries with the table raises the recall of question answering by six points.</S>
		<S sid="18" ssid="5">Precision is not affected.</S>
	</SECTION>
	<SECTION title="Conclusion" number="4">
		<S sid="19" ssid="1">Headlines are a cheap and abundant source of paraphrases.</S>
		<S sid="20" ssid="2">Their telegraphic style limits the range of constructions.</S>
		<S sid="21" ssid="3">We will extend the method to the first sentences of articles.</S>
	</SECTION>
</PAPER>
