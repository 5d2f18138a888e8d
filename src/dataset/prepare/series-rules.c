#include "dataset/prepare/series-rules.h"

#include "dataset/prepare/series.h"
#include "dataset/prepare/split.h"
#include "dataset/prepare/time-columns.h"
#include "dataset/table/notes.h"

#define FEWEST_VALUES 8
#define USUAL_LAGS 4
#define SEASONS_TO_LEARN 3
#define SEASONS_TO_AVERAGE 5
/* A longer season costs so many inputs that the values must bear it out. */
#define LONGEST_TRUSTED_SEASON 12
#define LONGEST_SEASON 100
#define LONGEST_CYCLE 60
#define VALUES_SEARCHED 5000
#define CLEAR_CORRELATION 0.3
#define TREND_SHARE 0.5
/* Dickey and Fuller's statistic n·(1 − ρ) stays under this for 99% of random walks. In a short series it does so for
 * any ρ, so ρ must be high too; less so for the means of seasons, which are few and far apart. */
#define WANDER_LIMIT 20
#define WANDER_CORRELATION 0.8
#define WANDER_CORRELATION_OF_SEASONS 0.5

/* The values that will be learnt from, with their gaps bridged. The test rows have no say. */
typedef struct
{
  Series *series;
  const double *values;
  size_t count, n_known; /* the second is of the whole series */
  size_t season;         /* the calendar's */
} Past;

static Past
past_take (const Roles *roles, const Settings *settings)
{
  g_auto (Binding) target = { 0 };

  binding_init (&target, &roles->table->columns[roles->targets[0]], NULL);

  Series *series = series_new (roles->table, &target, TRUE, NULL);
  size_t span = series->known_until[series->n_steps] - series->first_step;
  double share = split_test_share (settings_get_number (settings, "test", -1), span);

  return (Past){ series, series->stand_ins + series->first_step, span - (size_t) (share * (double) span),
                 roles->table->n_rows - roles->columns[roles->targets[0]].summary.n_missing,
                 calendar_season (&series->calendar) };
}

static void
past_clear (Past *self)
{
  shared_unref (self->series);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Past, past_clear)

/* Of @a and @b or, when that is NULL, of @a and time. It is 0 when either is constant. */
static double
correlation (const double *a, const double *b, size_t count)
{
  long double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;

  for (size_t i = 0; i < count; i++)
    {
      long double x = (long double) a[i] - a[0], y = b != NULL ? (long double) b[i] - b[0] : (long double) i;

      sum_a += x;
      sum_b += y;
      aa += x * x;
      bb += y * y;
      ab += x * y;
    }

  long double spread = (count * aa - sum_a * sum_a) * (count * bb - sum_b * sum_b);
  return spread > 0 ? (double) ((count * ab - sum_a * sum_b) / sqrtl (spread)) : 0;
}

/* Fills @likeness, up to @longest, with how the latest changes resemble those so many steps before, and returns what
 * chance would not reach. A trend would make the values themselves alike at every distance. */
static double
compare_changes (const Past *past, double *likeness, size_t longest)
{
  size_t count = MIN (past->count - 1, VALUES_SEARCHED);
  const double *values = past->values + past->count - 1 - count;
  g_autofree double *changes = g_new0 (double, count);

  for (size_t i = 0; i < count; i++)
    changes[i] = values[i + 1] - values[i];
  for (size_t lag = 0; lag <= longest; lag++)
    likeness[lag] =
        lag < count ? correlation (changes, changes + lag, count - lag) * (1 - (double) lag / (double) count) : 0;
  return 3.5 / sqrt ((double) count);
}

static size_t
season_of_the_calendar (const Past *past)
{
  double likeness[LONGEST_SEASON + 1];

  if (past->season > LONGEST_SEASON || past->season * SEASONS_TO_LEARN > past->n_known)
    return 0;
  if (past->season <= LONGEST_TRUSTED_SEASON)
    return past->season;

  double chance = compare_changes (past, likeness, past->season);
  return likeness[past->season] > chance ? past->season : 0;
}

/* The shortest distance at which the likeness peaks, unless a longer one is clearly better. */
static size_t
cycle_of_the_values (const Past *past)
{
  size_t longest = MIN (past->count / SEASONS_TO_LEARN, LONGEST_CYCLE), cycle = 0;
  double likeness[LONGEST_CYCLE + 2];
  double needed = fmax (compare_changes (past, likeness, longest + 1), CLEAR_CORRELATION);

  for (size_t lag = 2; lag <= longest; lag++)
    if (likeness[lag] > needed && likeness[lag] > likeness[lag - 1] && likeness[lag] >= likeness[lag + 1])
      {
        cycle = lag;
        needed = 1.2 * likeness[lag];
      }
  return cycle;
}

/* The first that finds a season decides. The lags reach one step past it, to see how the last season went on. */
static const struct
{
  size_t (*find) (const Past *past);
  const char *reason;
} season_rules[] = {
  { season_of_the_calendar, N_ ("Its dates have a season of length %zu, which the inputs cover.") },
  { cycle_of_the_values, N_ ("Its values repeat in a cycle of length %zu, which the inputs cover.") },
};

static size_t
choose_lags (const Past *past, char **reason)
{
  for (size_t i = 0; past->count >= FEWEST_VALUES && i < G_N_ELEMENTS (season_rules); i++)
    {
      size_t season = season_rules[i].find (past);

      if (season > 0)
        {
          *reason = g_strdup_printf (_ (season_rules[i].reason), season);
          return MAX (season + 1, USUAL_LAGS);
        }
    }
  *reason = g_strdup (_ ("It shows no season that these rows could teach."));
  return MIN (USUAL_LAGS, past->n_known / 4);
}

/* Whether the target's past is all there is to learn from, with no input but @time. */
static gboolean
has_only_its_past (const Roles *roles, const TimeColumns *time, const Settings *settings)
{
  for (size_t i = 0; i < roles->table->n_columns; i++)
    {
      const Column *column = &roles->table->columns[i];

      if (roles->columns[i].role == ROLE_INPUT
          && ((column != time->column && column != time->part) || settings_get (settings, "input") != NULL))
        return FALSE;
    }
  return time->column != NULL || settings_get (settings, "ignore") == NULL;
}

static gboolean
has_one_number_to_follow (const Roles *roles)
{
  return roles->n_targets == 1 && roles->table->columns[roles->targets[0]].type == COLUMN_NUMBER
         && roles->columns[roles->targets[0]].summary.n_missing + FEWEST_VALUES <= roles->table->n_rows;
}

/* Whether most dates come again, and each of @groups' labels has its own in strict order. */
static gboolean
stacks_series (const Table *table, const Column *groups, const double *days)
{
  g_autoptr (GHashTable) dates = g_hash_table_new (g_double_hash, g_double_equal);
  g_autofree const double **latest = g_new0 (const double *, groups->n_labels);
  gboolean rises = FALSE, falls = FALSE;

  for (size_t row = 0; row < table->n_rows; row++)
    {
      guint32 label = groups->codes[row];

      if (label == TABLE_NO_LABEL || isnan (days[row]))
        continue;
      rises |= latest[label] != NULL && days[row] >= *latest[label];
      falls |= latest[label] != NULL && days[row] <= *latest[label];
      if (rises && falls)
        return FALSE;
      latest[label] = &days[row];
      g_hash_table_add (dates, (gpointer) &days[row]);
    }
  return g_hash_table_size (dates) >= FEWEST_VALUES && 3 * (size_t) g_hash_table_size (dates) <= 2 * table->n_rows;
}

/* A table with numbers to learn from is an ordinary one, unless lags were asked for. */
static void
note_stacked_series (Roles *roles)
{
  const Table *table = roles->table;
  const Column *target = &table->columns[roles->targets[0]];
  size_t n_numbers = 0;

  for (size_t i = 0; i < table->n_columns; i++)
    n_numbers += roles->columns[i].role == ROLE_INPUT && table->columns[i].type == COLUMN_NUMBER;
  if (roles->lags == 0 && n_numbers > 0)
    return;

  g_auto (TimeColumns) time = time_columns_find (table, target);
  for (const Column *groups = table->columns; time.column != NULL && groups < table->columns + table->n_columns;
       groups++)
    if (groups->type == COLUMN_TEXT && stacks_series (table, groups, time.days))
      {
        g_autofree char *name = excerpt (target->name, -1), *group = excerpt (groups->name, -1);

        /* Translators: the names of two columns, such as price and company. */
        notes_add (roles->notes,
                   _ ("“%s” holds several series, one for each “%s”. To forecast one, keep only its rows."), name,
                   group);
        return;
      }
}

void
series_rules_choose_lags (Roles *roles, const Settings *settings)
{
  if (!has_one_number_to_follow (roles))
    return;
  note_stacked_series (roles);
  if (settings_get (settings, "lags") != NULL)
    return;

  const Column *target = &roles->table->columns[roles->targets[0]];
  g_auto (TimeColumns) time = time_columns_find (roles->table, target);
  if (!has_only_its_past (roles, &time, settings))
    return;

  g_auto (Past) past = past_take (roles, settings);
  gboolean time_is_an_input =
      time.column != NULL && roles->columns[time.column - roles->table->columns].role == ROLE_INPUT;
  /* Years that keep no pace belong to things, such as cars, and not to steps in time. */
  if (time_is_an_input && past.series->calendar.unit == CALENDAR_NONE)
    return;

  g_autofree char *reason = NULL, *name = excerpt (target->name, -1);
  roles->lags = choose_lags (&past, &reason);

  /* Translators: a column's name, a number, and a sentence with the reason for that number. */
  Note *note = notes_add (
      roles->notes,
      ngettext (
          "“%s” is a series, as nothing but time goes with it: each value is predicted from the %zu before it. %s",
          "“%s” is a series, as nothing but time goes with it: each value is predicted from the %zu before it. %s",
          roles->lags),
      name, roles->lags, reason);
  if (time_is_an_input)
    note_offer (note, _ ("Fit a curve over time"), "lags", "0", NULL);
  note_offer (note, _ ("Use only the last value"), "lags", "1", NULL);
}

static gboolean
follow_a_line (const double *values, size_t count, double least_share)
{
  return pow (correlation (values, NULL, count), 2) > least_share;
}

static gboolean
wander (const double *values, size_t count, double least_likeness)
{
  double likeness = correlation (values, values + 1, count - 1);

  return likeness > least_likeness && (double) count * (1 - likeness) < WANDER_LIMIT;
}

/* A network cannot follow values out of the range that it has learnt. Any of these says that they will leave it.
 * A strong season hides that until it is averaged out. */
static const struct
{
  gboolean (*holds) (const double *values, size_t count, double threshold);
  double threshold;
  gboolean is_of_seasons;
  const char *reason;
} level_rules[] = {
  { follow_a_line, TREND_SHARE, FALSE, N_ ("The series trends: a straight line explains over half of its variance.") },
  { follow_a_line, TREND_SHARE, TRUE,
    N_ ("The series trends: a straight line explains over half the variance of its seasons’ means.") },
  { wander, WANDER_CORRELATION, FALSE, N_ ("The series wanders, and does not come back to a steady mean.") },
  { wander, WANDER_CORRELATION_OF_SEASONS, TRUE, N_ ("The means of the series’ seasons wander.") },
};

static const char *
why_it_leaves_its_range (const Past *past)
{
  size_t n_seasons = past->season > 0 ? past->count / past->season : 0;
  g_autofree double *means = g_new0 (double, n_seasons);

  for (size_t i = 0; i < n_seasons * past->season; i++)
    means[i / past->season] += past->values[i] / (double) past->season;
  for (size_t i = 0; past->count >= FEWEST_VALUES && i < G_N_ELEMENTS (level_rules); i++)
    if (level_rules[i].is_of_seasons
            ? n_seasons >= SEASONS_TO_AVERAGE && level_rules[i].holds (means, n_seasons, level_rules[i].threshold)
            : level_rules[i].holds (past->values, past->count, level_rules[i].threshold))
      return _ (level_rules[i].reason);
  return NULL;
}

static const char *
why_relative (const Roles *roles, const Settings *settings)
{
  if (settings_is (settings, "level", "remove"))
    return _ ("You chose to take the level out.");
  if (settings_is (settings, "level", "keep") || settings_is (settings, "scale", "none")
      || !has_one_number_to_follow (roles))
    return NULL;

  g_auto (Past) past = past_take (roles, settings);
  return why_it_leaves_its_range (&past);
}

static void
lay_out_series (Roles *roles)
{
  g_auto (Binding) target = { 0 };

  binding_init (&target, &roles->table->columns[roles->targets[0]], roles->classes);
  roles->series = series_new (roles->table, &target, roles->by_calendar, roles->notes);
}

void
series_rules_choose_level (Roles *roles, const Settings *settings)
{
  if (roles->lags == 0)
    return;
  roles->by_calendar = !settings_is (settings, "calendar", "off");
  lay_out_series (roles);

  const char *why = roles->classes == NULL ? why_relative (roles, settings) : NULL;
  roles->is_relative = why != NULL;
  if (why != NULL)
    /* Translators: %s is a sentence with the reason. Keep the letter L, which the inputs' names have. */
    note_offer (
        notes_add (roles->notes,
                   _ ("%s So the network gets differences from the last value, L, and L is added to its answer."), why),
        _ ("Keep the level"), "level", "keep", NULL);
}
