# A speech recogniser's hypotheses about one utterance.
Transcript[] transcripts
