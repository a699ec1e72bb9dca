-- Running totals by month in UTC, such as '2027-01'. They outlive what they count.
CREATE TABLE rowkeep.usage (
  month TEXT NOT NULL,
  meter TEXT NOT NULL,
  amount BIGINT NOT NULL
);
