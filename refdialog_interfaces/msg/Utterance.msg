Transcript[] transcripts
int64 said_at  # its DDS source timestamp, which tells it from any other
