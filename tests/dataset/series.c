/* What makes a table a series, where its rows lie in time, and when its level is taken out. */
#include "dataset/sniff/date-text.h"
#include "examples.h"

static const char *const periods[][2] = {
  { "2021Q4", "2021-10-01" },
  { "2021-Q2", "2021-04-01" },
  { "Q3 1999", "1999-07-01" },
  { "4Q21", "2021-10-01" },
  { "2021K1", "2021-01-01" },
  { "2. čtvrtletí 2020", "2020-04-01" },
  { "IV квартал 2019 г.", "2019-10-01" },
  { "3 кв. 2019", "2019-07-01" },
  { "2021M07", "2021-07-01" },
  { "2021H2", "2021-07-01" },
  { "2021-W01", "2021-01-04" },
  { "2020W01", "2019-12-30" },
  { "2020-W53", "2020-12-28" },
  { "2021Q5" },
  { "Q1" },
  { "M10-25" },
  { "S1-1234" },
  { "2021-W54" },
  { "II 2020" },
};

static void
periods_are_dates (void)
{
  for (size_t i = 0; i < G_N_ELEMENTS (periods); i++)
    {
      double days = 0;
      gboolean is_date = date_read (periods[i][0], strlen (periods[i][0]), (Notation){ '.' }, &days) != CELL_WORD;
      g_autofree char *text = is_date ? date_text (days) : NULL;

      g_assert_cmpstr (text, ==, periods[i][1]);
    }
}

typedef struct
{
  const char *name, *file;
  const char *steps; /* each step's value, with _ for a gap */
  const char *next;  /* the date of the step after them */
  const char *options;
} Layout;

static const Layout layouts[] = {
  { "a-skipped-month", "d,y\n2020-10,1\n2020-11,2\n2021-01,4\n2021-02,5", "1 2 _ 4 5", "2021-03" },
  { "an-empty-cell", "d,y\n2020-10,1\n2020-11,2\n2020-12,\n2021-01,4", "1 2 _ 4", "2021-02" },
  { "an-empty-row-for-a-skipped-date", "d,y\n2020-10,1\n2020-11,2\n,\n2021-01,4", "1 2 _ 4", "2021-02" },
  { "an-empty-row-between-years", "d,y\n2020-11,1\n2020-12,2\n\n2021-01,3", "1 2 3", "2021-02" },
  { "firsts-of-months-day-first", "d,y\n01/11/2020,1\n01/12/2020,2\n01/01/2021,3", "1 2 3", "2021-02" },
  { "ends-of-months", "d,y\n2023-11-30,1\n2023-12-31,2\n2024-01-31,3", "1 2 3", "2024-02-29" },
  { "quarters-newest-first", "d,y\n2021Q4,4\n2021Q3,3\n2021Q1,1\n2020Q4,0", "0 1 _ 3 4", "2022-Q1" },
  { "years", "rok,y\n2004,5\n2003,4\n2001,2\n2000,1", "1 2 _ 4 5", "2005" },
  { "years-with-fractions", "time,y\n1949,1\n1949.083,2\n1949.167,3", "1 2 3", "1949-04" },
  { "years-and-months", "year,month,y\n1999,November,1\n1999,December,2\n2000,February,4", "1 2 _ 4", "2000-03" },
  { "years-and-quarters", "year,quarter,y\n1999,3,1\n1999,4,2\n2000,1,3", "1 2 3", "2000-Q2" },
  { "weeks-as-digits", "date,y\n19580329,1\n19580405,2\n19580419,4", "1 2 _ 4", "1958-04-26" },
  { "hours", "d,y\n2020-01-01 20:00,1\n2020-01-01 21:00,2\n2020-01-01 23:00,4", "1 2 _ 4", "2020-01-02" },
  { "timestamps", "timestamp,y\n1577908800,1\n1577912400,2\n1577919600,4", "1 2 _ 4", "2020-01-02" },
  { "milliseconds", "time,y\n1577919600000,4\n1577912400000,2\n1577908800000,1", "1 2 _ 4", "2020-01-02" },
  { "a-weekend-is-no-gap", "d,y\n2024-01-04,1\n2024-01-05,2\n2024-01-08,3\n2024-01-09,4\n2024-01-11,6\n2024-01-12,7",
    "1 2 3 4 _ 6 7", "2024-01-15" },
  { "a-skipped-day", "d,y\n2024-01-05,1\n2024-01-06,2\n2024-01-08,4\n2024-01-09,5", "1 2 _ 4 5", "2024-01-10" },
  { "shuffled-rows", "d,y\n2020-03,3\n2020-01,1\n2020-04,4\n2020-02,2", "1 2 3 4", "2020-05" },
  { "no-pace", "d,y\n2020-01-01,1\n2020-01-18,2\n2020-01-25,3\n2021-07-09,4", "1 2 3 4", "" },
  { "an-empty-row", "y\n1\n2\n\n4\n5\n\n", "1 2 _ 4 5", "" },
  { "empty-rows-newest-first", "n,y\n4,6\n3,5\n2,4\n\n\n1,1", "1 _ _ 4 5 6", "" },
  { "calendar-off", "d,y\n2020-10,1\n2020-11,2\n2021-01,4\n2021-02,5", "1 2 4 5", "2021-03", "calendar=off" },
};

static void
check_layout (gconstpointer data)
{
  const Layout *self = data;
  g_autofree char *options = g_strjoin (" ", "lags=1", self->options, NULL);
  g_autoptr (Dataset) dataset = dataset_of (self->file, options);
  const Series *series = dataset->series;
  g_autofree char *next = calendar_text (&series->calendar, series_date (series, (double) series->n_steps));
  g_autoptr (GString) steps = g_string_new (NULL);

  for (size_t i = 0; i < series->n_steps; i++)
    if (isnan (series->values[i]))
      g_string_append (steps, " _");
    else
      g_string_append_printf (steps, " %d", (int) series->values[i]);
  g_assert_cmpstr (steps->str + 1, ==, self->steps);
  g_assert_cmpstr (next, ==, self->next);
}

static void
a_gap_is_bridged_without_a_look_ahead (void)
{
  g_autoptr (Dataset) data = dataset_of ("t,y\n1,0\n2,10\n3,\n4,30\n5,70", "lags=2 scale=none");
  const double after_the_gap[] = { 10, 10 }, later[] = { 30, 20 };

  g_assert_cmpuint (data->train->n_rows, ==, 2);
  g_assert_cmpmem (samples_inputs (data->train, 0), sizeof after_the_gap, after_the_gap, sizeof after_the_gap);
  g_assert_cmpmem (samples_inputs (data->train, 1), sizeof later, later, sizeof later);
}

typedef struct
{
  const char *name, *header;
  int days;    /* from row to row; 30 stands for a month, 365 for a year as a number, and 0 for no dates */
  int period;  /* of a wave; 0 for none */
  double rise; /* of each step */
  size_t lags;
  gboolean is_relative;
  const char *options;
} Decision;

static const Decision decisions[] = {
  { "months", "d,y", 30, 12, 0, 13, FALSE },
  { "months-that-trend", "d,y", 30, 12, 1, 13, TRUE },
  { "a-trend-under-a-strong-season", "d,y", 30, 12, 0.05, 13, TRUE },
  { "days", "d,y", 1, 7, 0, 8, FALSE },
  { "weeks-with-a-season", "d,y", 7, 52, 0, 53, TRUE },
  { "weeks-without-one", "d,y", 7, 0, 0, 4, FALSE },
  { "years-with-a-cycle", "year,y", 365, 11, 0, 12, FALSE },
  { "a-column-alone", "y", 0, 9, -1, 10, TRUE },
  { "noise-alone", "y", 0, 0, 0, 4, FALSE },
  { "a-function-of-x", "x,y", 365, 11, 1, 0, FALSE },
  { "years-as-an-input", "year,y", 365, 11, 1, 0, FALSE, "lags=0" },
  { "the-level-kept", "d,y", 30, 12, 1, 13, FALSE, "level=keep" },
  { "the-level-removed", "d,y", 30, 12, 0, 3, TRUE, "level=remove lags=3" },
};

static Dataset *
dataset_for (const Decision *self)
{
  g_autoptr (GString) file = g_string_new (self->header);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 240; i++)
    {
      g_autofree char *date = date_text (self->days == 30 ? date_days (1990 + i / 12, i % 12 + 1, 1) : i * self->days);
      double wave = self->period > 0 ? 20 * sin (2 * G_PI * i / self->period) : 0;

      g_string_append_c (file, '\n');
      if (self->days == 365)
        g_string_append_printf (file, "%d,", 1700 + i);
      else if (self->days > 0)
        g_string_append_printf (file, "%s,", date);
      g_string_append_printf (file, "%.3f", 100 + self->rise * i + wave + g_rand_double (random));
    }
  return dataset_of (file->str, self->options);
}

static void
check_decision (gconstpointer data)
{
  const Decision *self = data;
  g_autoptr (Dataset) dataset = dataset_for (self);

  g_assert_cmpuint (dataset->pipeline->lags, ==, self->lags);
  g_assert_cmpint (pipeline_is_relative (dataset->pipeline), ==, self->is_relative);
}

static void
years_that_repeat_are_an_input (void)
{
  g_autoptr (Dataset) data =
      dataset_of ("year,price\n2010,5.5\n2010,6\n2011,7\n2015,9\n2015,8\n2015,11\n2016,12\n2018,15\n2018,14", NULL);

  g_assert_cmpuint (data->pipeline->lags, ==, 0);
}

static void
stacked_series_are_pointed_out (void)
{
  g_autofree char *stacked = repeat_text ("firm,d,price\n", "p,2020-01-@,1.@\nq,2020-01-@,2.@\n", 20);
  g_autofree char *single = repeat_text ("firm,d,price\n", "p,2020-01-@,1.@\nq,2020-02-@,2.@\n", 20);
  g_autoptr (Table) several = table_of (stacked, NULL);
  g_autoptr (Table) one = table_of (single, NULL);
  g_autoptr (Settings) lagged = parse_options ("lags=2");
  g_autoptr (Roles) as_table = roles_new (several, NULL, NULL, NULL);
  g_autoptr (Roles) as_series = roles_new (several, lagged, NULL, NULL);
  g_autoptr (Roles) plain = roles_new (one, NULL, NULL, NULL);

  assert_notes (as_table->notes, "“price” holds several series, one for each “firm”");
  assert_notes (as_series->notes, "several series");
  g_assert_cmpuint (plain->notes->len, ==, as_table->notes->len - 1);
}

static void
a_relative_series_is_differences_from_its_last_value (void)
{
  g_autoptr (Dataset) data = dataset_of ("y\n100\n103\n110\n120\n125", "lags=3 level=remove scale=none");
  const Pipeline *pipeline = data->pipeline;
  const double inputs[] = { -10, -17 }, lags[] = { 120, 110, 103 };
  double raw[3];

  g_assert_cmpuint (pipeline->n_features, ==, 2);
  g_assert_cmpstr (pipeline->features[0].name, ==, "y(t−2) − L");
  g_assert_cmpmem (samples_inputs (data->train, 1), sizeof inputs, inputs, sizeof inputs);
  g_assert_cmpfloat (samples_targets (data->train, 1)[0], ==, 5);
  g_assert_cmpfloat (pipeline_answer (pipeline, data->train, 1, 0, 5), ==, 125);

  pipeline_decode (pipeline, inputs, raw);
  pipeline_set_level (pipeline, raw, data->train->levels[1]);
  g_assert_cmpmem (raw, sizeof raw, lags, sizeof lags);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/series/periods-are-dates", periods_are_dates);
  g_test_add_func ("/series/a-gap-is-bridged-without-a-look-ahead", a_gap_is_bridged_without_a_look_ahead);
  g_test_add_func ("/series/stacked-series-are-pointed-out", stacked_series_are_pointed_out);
  g_test_add_func ("/series/years-that-repeat-are-an-input", years_that_repeat_are_an_input);
  g_test_add_func ("/series/a-relative-series-is-differences-from-its-last-value",
                   a_relative_series_is_differences_from_its_last_value);
  for (size_t i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      g_autofree char *path = g_strconcat ("/series/layout/", layouts[i].name, NULL);

      g_test_add_data_func (path, &layouts[i], check_layout);
    }
  for (size_t i = 0; i < G_N_ELEMENTS (decisions); i++)
    {
      g_autofree char *path = g_strconcat ("/series/decision/", decisions[i].name, NULL);

      g_test_add_data_func (path, &decisions[i], check_decision);
    }
  return g_test_run ();
}
