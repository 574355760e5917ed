<PAPER>
	<SECTION title="Introduction" number="1">
		<S sid="1" ssid="1">We study how language tools behave outside the domain that they were built for.</S>
		<S sid="2" ssid="2">The system of Sample J (2020) picks rules greedily so as to minimise alignment crossings, and drops infrequent ones.</S>
		<S sid="3" ssid="3">Our own system differs mainly in its training data.</S>
	</SECTION>
	<SECTION title="Experiments" number="2">
		<S sid="4" ssid="1">All settings were chosen on held-out data.</S>
		<S sid="5" ssid="2">Every score is the mean of five runs.</S>
	</SECTION>
</PAPER>
