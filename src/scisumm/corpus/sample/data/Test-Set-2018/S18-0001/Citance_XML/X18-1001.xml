<PAPER>
	<SECTION title="Introduction" number="1">
		<S sid="1" ssid="1">We study how language tools behave outside the domain that they were built for.</S>
		<S sid="2" ssid="2">We filter arcs with a logistic regression model over POS tags and distance, following (Sample P, 2020).</S>
		<S sid="3" ssid="3">Our own system differs mainly in its training data.</S>
	</SECTION>
	<SECTION title="Experiments" number="2">
		<S sid="4" ssid="1">All settings were chosen on held-out data.</S>
		<S sid="5" ssid="2">As in Sample P (2020), only the eight most likely heads of each token are retained.</S>
		<S sid="6" ssid="3">Every score is the mean of five runs.</S>
	</SECTION>
</PAPER>
