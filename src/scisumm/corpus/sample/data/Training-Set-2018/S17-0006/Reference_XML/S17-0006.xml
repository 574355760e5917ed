<PAPER>
<S sid="0">Entity-Level Features for Pronoun Resolution</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We present a pronoun resolver that ranks whole entities and not single mentions.</S>
		<S sid="2" ssid="2">Gender and number are pooled over all earlier mentions of an entity.</S>
		<S sid="3" ssid="3">The resolver outperforms a mention-pair classifier on news and on fiction.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">Pronoun resolution finds the entity to which a pronoun refers.</S>
		<S sid="5" ssid="2">Most systems classify pairs of mentions independently [4].</S>
		<S sid="6" ssid="3">A surname alone does not reveal gender, so such systems make inconsistent decisions.</S>
		<S sid="7" ssid="4">We expect that information gathered over a whole entity prevents these errors.</S>
	</SECTION>
	<SECTION title="The Entity Ranker" number="2">
		<S sid="8" ssid="1">The resolver reads a document from left to right and maintains a set of partial entities.</S>
		<S sid="9" ssid="2">A log-linear model ranks all the candidate entities for each pronoun.</S>
		<S sid="10" ssid="3">Gender, number and animacy are merged across the mentions of an entity.</S>
		<S sid="11" ssid="4">Salience is measured by the number of mentions, with a weight that halves at every sentence boundary.</S>
		<S sid="12" ssid="5">A special null candidate lets the model recognise pronouns that do not refer.</S>
		<S sid="13" ssid="6">The weights are trained by maximum likelihood with a Gaussian prior.</S>
	</SECTION>
	<SECTION title="Experiments" number="3">
		<S sid="14" ssid="1">We test on 300 news articles and 40 chapters of novels.</S>
		<S sid="15" ssid="2">Mentions are detected automatically from parse trees.</S>
		<S sid="16" ssid="3">The entity ranker resolves 78.4% of the pronouns correctly, compared with 73.9% for the mention-pair model.</S>
		<S sid="17" ssid="4">Salience is the most useful feature in fiction.</S>
		<S sid="18" ssid="5">Quoted speech accounts for a third of the errors.</S>
	</SECTION>
	<SECTION title="Conclusion" number="4">
		<S sid="19" ssid="1">Ranking entities gives more consistent decisions than classifying pairs.</S>
		<S sid="20" ssid="2">The same features could serve full coreference resolution.</S>
		<S sid="21" ssid="3">We intend to model speakers in dialogue explicitly.</S>
	</SECTION>
</PAPER>
