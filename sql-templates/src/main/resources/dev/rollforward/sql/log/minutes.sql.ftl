-- Lists the range of ids that a partition holds for each minute of commit time.
<@rangesBy 16 epoch()>${logRows()}</@rangesBy>
