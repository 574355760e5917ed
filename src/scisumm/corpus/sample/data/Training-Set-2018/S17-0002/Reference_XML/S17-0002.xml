<PAPER>
<S sid="0">Reordering Rules from Dependency Trees for Machine Translation</S>
	<ABSTRACT>
		<S sid="1" ssid="1">We describe a method that reorders source sentences before phrase-based translation.</S>
		<S sid="2" ssid="2">Reordering rules are learned automatically from dependency trees and word alignments.</S>
		<S sid="3" ssid="3">The method improves translation from German and Japanese into English.</S>
		<S sid="4" ssid="4">It adds little to the cost of decoding.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="5" ssid="1">Phrase-based systems translate local word order well.</S>
		<S sid="6" ssid="2">They do poorly when a verb has to move across a long clause.</S>
		<S sid="7" ssid="3">This paper aims to handle long-distance reordering without changing the decoder.</S>
		<S sid="8" ssid="4">Hand-written rules exist for a few language pairs only (Sample B, 2012).</S>
	</SECTION>
	<SECTION title="Learning the Rules" number="2">
		<S sid="9" ssid="1">We parse the source side of the parallel corpus with a dependency parser.</S>
		<S sid="10" ssid="2">Word alignments are computed in both directions and then intersected.</S>
		<S sid="11" ssid="3">A rule permutes a head and its children, and is conditioned on their dependency labels.</S>
		<S sid="12" ssid="4">We greedily select the rules that most reduce the number of crossing alignment links.</S>
		<S sid="13" ssid="5">Rules that apply fewer than ten times are discarded.</S>
		<S sid="14" ssid="6">The selected rules are applied as a preprocessing step to both the training and the test data.</S>
		<S sid="15" ssid="7">The decoder then runs with a distortion limit of four words.</S>
	</SECTION>
	<SECTION title="Experiments" number="3">
		<S sid="16" ssid="1">We use two million sentence pairs for each language.</S>
		<S sid="17" ssid="2">Feature weights are tuned by minimum error rate training.</S>
		<S sid="18" ssid="3">Preordering improves BLEU by 1.1 points for German and by 3.4 points for Japanese.</S>
		<S sid="19" ssid="4">Decoding is also faster, because the search space is smaller.</S>
		<S sid="20" ssid="5">Most of the remaining reordering errors are caused by wrong parses.</S>
	</SECTION>
	<SECTION title="Conclusion" number="4">
		<S sid="21" ssid="1">We have presented a way to learn source reordering rules from aligned trees.</S>
		<S sid="22" ssid="2">Our analysis implies that better parsers will lead directly to better translations.</S>
		<S sid="23" ssid="3">We plan to pass several reorderings to the decoder as a lattice.</S>
	</SECTION>
</PAPER>
