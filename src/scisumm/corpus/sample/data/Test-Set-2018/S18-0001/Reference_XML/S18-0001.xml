<PAPER>
<S sid="0">Fast Dependency Parsing with Learned Pruning</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We speed up graph-based dependency parsing by pruning unlikely arcs before decoding.</S>
		<S sid="2" ssid="2">A small classifier removes most candidate arcs and almost never removes a correct one.</S>
		<S sid="3" ssid="3">The pruned parser is six times faster than the full model and just as accurate.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">Graph-based parsers score every possible arc between the words of a sentence.</S>
		<S sid="5" ssid="2">They are accurate, but too slow for collections of web size.</S>
		<S sid="6" ssid="3">Our goal is to make higher-order parsing as fast as greedy parsing without losing accuracy.</S>
		<S sid="7" ssid="4">We hypothesise that most wrong arcs can be recognised from part-of-speech tags and distance alone.</S>
	</SECTION>
	<SECTION title="Related Work" number="2">
		<S sid="8" ssid="1">Greedy transition parsers run in linear time but suffer from error propagation (Sample E, 2015).</S>
		<S sid="9" ssid="2">A fixed limit on arc length is a simple alternative [5].</S>
		<S sid="10" ssid="3">Such a limit loses the long arcs that attach verbs and conjunctions.</S>
	</SECTION>
	<SECTION title="Learned Pruning" number="3">
		<S sid="11" ssid="1">The pruner is a logistic regression classifier over the tags of the head and the modifier and the distance between them.</S>
		<S sid="12" ssid="2">It is trained with an asymmetric loss that penalises the removal of a correct arc fifty times more than the retention of a wrong one.</S>
		<S sid="13" ssid="3">For each word we keep the eight best candidate heads.</S>
		<S sid="14" ssid="4">A second-order model then scores the surviving arcs, and the best tree is found by dynamic programming.</S>
		<S sid="15" ssid="5">The parser is trained with the averaged perceptron on the pruned graphs.</S>
		<S sid="16" ssid="6">If no tree survives, the sentence is parsed again without pruning.</S>
	</SECTION>
	<SECTION title="Experiments" number="4">
		<S sid="17" ssid="1">We evaluate on treebanks of six languages with predicted tags.</S>
		<S sid="18" ssid="2">The pruner discards 88% of all arcs while keeping 99.6% of the correct ones.</S>
		<S sid="19" ssid="3">Parsing speed rises from 90 to 560 sentences a second, and attachment accuracy stays at 91.3%.</S>
		<S sid="20" ssid="4">Languages with free word order need slightly more candidate heads.</S>
		<S sid="21" ssid="5">Training time falls by a similar factor.</S>
	</SECTION>
	<SECTION title="Conclusion" number="5">
		<S sid="22" ssid="1">We have shown that a very simple model can prune the search space of a dependency parser safely.</S>
		<S sid="23" ssid="2">This suggests that cascades could make other structured prediction tasks practical at scale.</S>
		<S sid="24" ssid="3">In future work we will learn the number of heads for each word.</S>
	</SECTION>
</PAPER>
