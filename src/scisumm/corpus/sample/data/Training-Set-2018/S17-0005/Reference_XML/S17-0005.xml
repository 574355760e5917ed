<PAPER>
<S sid="0">Inducing a Sentiment Lexicon from Product Reviews</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We induce a domain-specific sentiment lexicon from the star ratings of product reviews.</S>
		<S sid="2" ssid="2">The method takes negation into account and needs no seed words.</S>
		<S sid="3" ssid="3">The induced lexicon classifies sentences better than a general one.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">The polarity of a word depends on the domain.</S>
		<S sid="5" ssid="2">A quiet dishwasher is good, but a quiet loudspeaker is not.</S>
		<S sid="6" ssid="3">We aim to build a sentiment lexicon for any product category without manual work.</S>
		<S sid="7" ssid="4">General lexicons miss many such words (Sample D, 2014).</S>
	</SECTION>
	<SECTION title="Lexicon Induction" number="2">
		<S sid="8" ssid="1">We treat reviews with four or five stars as positive and those with one or two as negative.</S>
		<S sid="9" ssid="2">The polarity of a word is the difference between its pointwise mutual information with positive and with negative reviews.</S>
		<S sid="10" ssid="3">Words between a negation and the next punctuation mark are counted as separate entries.</S>
		<S sid="11" ssid="4">We keep the words and bigrams that occur in at least twenty reviews.</S>
		<S sid="12" ssid="5">A sentence is classified by the sum of the polarities of its words.</S>
		<S sid="13" ssid="6">No parser or tagger is required.</S>
	</SECTION>
	<SECTION title="Experiments" number="3">
		<S sid="14" ssid="1">We collected 400,000 reviews of kitchen appliances, cameras and books.</S>
		<S sid="15" ssid="2">For each category, 1,000 sentences serve as test data.</S>
		<S sid="16" ssid="3">The induced lexicons reach an accuracy of 79%, which is eight points above the general lexicon.</S>
		<S sid="17" ssid="4">Accuracy drops by eleven points when a lexicon is applied to another category.</S>
		<S sid="18" ssid="5">Negated positive words turn out to be strongly negative, whereas negated negative words are almost neutral.</S>
	</SECTION>
	<SECTION title="Conclusion" number="4">
		<S sid="19" ssid="1">Star ratings are enough to learn a useful sentiment lexicon.</S>
		<S sid="20" ssid="2">Our findings mean that negation should not be modelled by simply flipping polarity.</S>
		<S sid="21" ssid="3">Sarcasm remains an open problem.</S>
	</SECTION>
</PAPER>
