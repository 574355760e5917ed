<PAPER>
<S sid="0">Segmenting Lectures into Topics with Lexical Chains</S>
	<ABSTRACT>
		<S sid="1" ssid="1">This paper addresses the topic segmentation of spoken lectures.</S>
		<S sid="2" ssid="2">We combine lexical chains with pauses in a model that finds the best segmentation exactly.</S>
		<S sid="3" ssid="3">The model is robust to speech recognition errors.</S>
	</ABSTRACT>
	<SECTION title="Introduction" number="1">
		<S sid="4" ssid="1">Recorded lectures are long and have no headings.</S>
		<S sid="5" ssid="2">Our objective is to divide a lecture transcript into coherent topics so that students can browse it.</S>
		<S sid="6" ssid="3">Segmenters built for written text rely on paragraph breaks and cue phrases [2].</S>
		<S sid="7" ssid="4">Both are missing from automatic transcripts.</S>
	</SECTION>
	<SECTION title="Segmentation Model" number="2">
		<S sid="8" ssid="1">A lexical chain links repetitions of a stem that are at most twenty utterances apart.</S>
		<S sid="9" ssid="2">Chains are weighted by their length and by the inverse document frequency of the stem.</S>
		<S sid="10" ssid="3">The cost of a boundary is the total weight of the chains that it cuts.</S>
		<S sid="11" ssid="4">A long pause before an utterance lowers the cost of placing a boundary there.</S>
		<S sid="12" ssid="5">Dynamic programming finds the segmentation of minimum cost in quadratic time.</S>
		<S sid="13" ssid="6">A prior on segment length prevents very short segments.</S>
	</SECTION>
	<SECTION title="Experiments" number="3">
		<S sid="14" ssid="1">We built a corpus of 60 physics lectures in which topic boundaries follow the slides.</S>
		<S sid="15" ssid="2">Errors are measured with WindowDiff.</S>
		<S sid="16" ssid="3">Our model scores 0.31, while a sliding-window baseline scores 0.42.</S>
		<S sid="17" ssid="4">On recogniser output with a word error rate of 25%, the score worsens by only 0.02.</S>
		<S sid="18" ssid="5">Removing the pause feature costs 0.03.</S>
	</SECTION>
	<SECTION title="Conclusion" number="4">
		<S sid="19" ssid="1">We have described an exact segmenter for lectures.</S>
		<S sid="20" ssid="2">Its robustness indicates that manual transcripts are not needed for lecture browsing.</S>
		<S sid="21" ssid="3">Meetings, with their many speakers, are the next challenge.</S>
	</SECTION>
</PAPER>
