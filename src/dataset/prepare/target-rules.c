/* Which column is predicted. The table at the end is the manual's list: the first rule that finds a target wins. */
#include "dataset/prepare/casting.h"
#include "dataset/prepare/samples.h"
#include "dataset/sniff/column-names.h"
#include "dataset/table/column-evidence.h"

#define SHORTEST_RUN 3
/* In a truth table, y = not x is no pair of classes. */
#define ROWS_OF_A_ONE_HOT_PAIR 9
/* So short a table was typed for the purpose, with its target last. */
#define ROWS_OF_AN_EXERCISE 10

typedef struct
{
  Casting *casting;
  gboolean *is_candidate; /* for each column */
  size_t n_candidates;
  size_t last;       /* the last candidate, or NO_COLUMN */
  size_t run_length; /* how many candidates share its numbered name, as V1 … V16 do */
  size_t rival;      /* another column that the user may mean, or NO_COLUMN */
  gboolean is_in_doubt;
} Search;

gboolean
casting_has_rows_for_classes (const Casting *self, size_t column)
{
  const ColumnSummary *summary = summary_of (self, column);

  return summary->n_values * ROWS_FOR_A_CLASS <= count_present (self, column)
         && (self->table->columns[column].type == COLUMN_TEXT || summary->n_values <= HISTOGRAM_BINS);
}

/* One row for each class, with its name last, as prototypes are typed. */
static gboolean
names_prototypes (const Casting *self, size_t column)
{
  const Table *table = self->table;

  if (!self->weighs_evidence || self->roles->lags > 0 || column + 1 != table->n_columns
      || summary_of (self, column)->n_values != table->n_rows || settings_is (self->settings, "task", "regression"))
    return FALSE;
  if (self->words[column].means_classes)
    return table->n_rows <= SMALL_TABLE_ROWS;
  for (size_t i = 0; i < column; i++)
    if (table->columns[i].type != COLUMN_NUMBER || self->words[i].claim != CLAIM_NONE)
      return FALSE;
  return table->n_rows <= ROWS_OF_AN_EXERCISE;
}

static gboolean
can_be_target (const Casting *self, size_t column)
{
  Flaw flaw = self->flaws[column];
  const ColumnWords *words = &self->words[column];

  if (self->choices[column] != DECLARED_NOTHING || (self->weighs_evidence && words->is_calendar && self->n_usable > 1))
    return FALSE;
  if (flaw == FLAW_MANY_LABELS || flaw == FLAW_NEVER_REPEATS)
    return casting_has_rows_for_classes (self, column) || casting_is_pattern_table (self, column)
           || names_prototypes (self, column)
           || (flaw == FLAW_NEVER_REPEATS && self->roles->lags == 0
               && (self->n_usable < 2 || summary_of (self, column)->n_values == 2));
  if (flaw == FLAW_COUNTER)
    return words->claim != CLAIM_NONE || (self->n_usable <= 2 && !words->is_argument) || self->n_usable == 1
           || casting_is_pattern_table (self, column);
  if (flaw == FLAW_CONSTANT)
    return !self->weighs_evidence;
  return flaw == FLAW_NONE
         && (summary_of (self, column)->n_values != 1 || self->roles->is_one_row || !self->weighs_evidence);
}

static gboolean
is_in_last_run (const Search *self, size_t column)
{
  const char *stem = self->casting->words[self->last].stem;

  return stem != NULL && g_strcmp0 (self->casting->words[column].stem, stem) == 0;
}

static void
list_candidates (Search *self)
{
  size_t n_columns = self->casting->table->n_columns;

  for (size_t i = 0; i < n_columns; i++)
    if ((self->is_candidate[i] = can_be_target (self->casting, i)))
      {
        self->last = i;
        self->n_candidates++;
      }
  for (size_t i = 0; i < n_columns; i++)
    self->run_length += self->is_candidate[i] && is_in_last_run (self, i);
}

static gboolean
take (const Search *self, size_t column)
{
  Casting *casting = self->casting;

  casting->roles->columns[column].role = ROLE_TARGET;
  casting->roles->targets[casting->roles->n_targets++] = column;
  casting->n_usable -= is_usable (casting, column);
  return TRUE;
}

static gboolean
take_from (const Search *self, size_t first)
{
  for (size_t i = first; i <= self->last; i++)
    take (self, i);
  return TRUE;
}

/* Evidence. */

static gboolean
looks_like_classes (const Casting *self, size_t column)
{
  const ColumnSummary *summary = summary_of (self, column);

  if (self->table->columns[column].type != COLUMN_TEXT)
    return summary->is_whole || summary->n_values == 2;
  return summary->n_values == 2 || casting_has_rows_for_classes (self, column)
         || casting_is_pattern_table (self, column);
}

static gboolean
suits_the_task (const Casting *self, size_t column)
{
  gboolean needs_numbers = self->roles->lags > 0 || settings_is (self->settings, "task", "regression");

  if (self->table->columns[column].type == COLUMN_TEXT)
    return !needs_numbers && looks_like_classes (self, column);
  return !(self->words[column].means_classes || settings_is (self->settings, "task", "classification"))
         || self->words[column].claim == CLAIM_SURE || looks_like_classes (self, column);
}

static gboolean
have_same_two_values (const Casting *self, size_t one, size_t other)
{
  const Column *a = &self->table->columns[one], *b = &self->table->columns[other];

  if (a->type != b->type || summary_of (self, one)->n_values != 2 || summary_of (self, other)->n_values != 2)
    return FALSE;
  if (a->type != COLUMN_TEXT)
    return summary_of (self, one)->low == summary_of (self, other)->low;
  return g_strv_contains ((const char *const *) b->labels, a->labels[0])
         && g_strv_contains ((const char *const *) b->labels, a->labels[1]);
}

/* Any word of its name speaks for the last column. So does a yes or no, unless it is one of a row of them, or is
 * last only because a date was passed over. */
static Claim
claim_of_last (const Search *self)
{
  const Casting *casting = self->casting;
  const ColumnWords *words = &casting->words[self->last];
  size_t last = self->last;
  gboolean is_one_of_many = self->run_length >= SHORTEST_RUN
                            || (last >= 2 && have_same_two_values (casting, last, last - 1)
                                && have_same_two_values (casting, last, last - 2));
  gboolean precedes_date = last + 1 < casting->table->n_columns && casting->words[last + 1].is_calendar;
  gboolean has_hint = words->claim_of_a_word != CLAIM_NONE
                      || (summary_of (casting, last)->n_values == 2 && !is_one_of_many && !precedes_date);

  return MAX (words->claim, has_hint ? CLAIM_HINT : CLAIM_NONE);
}

/* The candidate before @end whose name claims most; the later of equals. NO_COLUMN if none claims anything. */
static size_t
find_claimant (const Search *self, size_t end, Claim *claim)
{
  size_t best = NO_COLUMN;

  *claim = CLAIM_NONE;
  for (size_t i = 0; i < end; i++)
    if (self->is_candidate[i] && self->casting->words[i].claim >= MAX (*claim, CLAIM_HINT)
        && suits_the_task (self->casting, i))
      *claim = self->casting->words[best = i].claim;
  return best;
}

static gboolean
leaves_an_input (const Search *self, size_t first)
{
  for (size_t i = 0; i < self->casting->table->n_columns; i++)
    if ((i < first || i > self->last) && is_usable (self->casting, i))
      return TRUE;
  return FALSE;
}

/* Rules. */

static gboolean
by_the_user (Search *self)
{
  for (size_t i = 0; i < self->casting->table->n_columns; i++)
    if (self->casting->choices[i] == DECLARED_TARGET)
      take (self, i);
  return self->casting->roles->n_targets > 0;
}

static gboolean
by_the_format (Search *self)
{
  const Casting *casting = self->casting;

  for (size_t i = 0; i < casting->table->n_columns; i++)
    if (casting->table->columns[i].declared == DECLARED_TARGET && casting->choices[i] == DECLARED_NOTHING)
      take (self, i);
  return casting->roles->n_targets > 0;
}

/* A name must outweigh the last column clearly. When they are close, the last column stays and the user is asked. */
static gboolean
by_name (Search *self)
{
  Claim claim, second, of_last = claim_of_last (self);
  size_t named = find_claimant (self, self->last, &claim);

  if (claim >= of_last + 2)
    {
      size_t earlier = find_claimant (self, named, &second);

      self->is_in_doubt = second == claim;
      self->rival = self->is_in_doubt ? earlier : self->last;
      return take (self, named);
    }
  if (claim > of_last || (claim == of_last && claim >= CLAIM_LIKELY))
    {
      self->rival = named;
      self->is_in_doubt = claim >= CLAIM_LIKELY;
    }
  return of_last >= CLAIM_LIKELY && take (self, self->last);
}

static gboolean
as_one_hot_block (Search *self)
{
  const Casting *casting = self->casting;
  size_t width = casting->roles->lags == 0 ? table_one_hot_width (casting->table, self->last) : 0;
  size_t first = self->last + 1 - width;

  if (width < 2 || (width == 2 && casting->table->n_rows < ROWS_OF_A_ONE_HOT_PAIR) || !leaves_an_input (self, first))
    return FALSE;
  for (size_t i = first; i <= self->last; i++)
    if (casting->choices[i] != DECLARED_NOTHING)
      return FALSE;
  casting->roles->is_one_hot = !settings_is (casting->settings, "task", "regression");
  /* If the block is an input's categories after all, the target stands before it. */
  for (size_t i = 0; i < first && !self->is_in_doubt; i++)
    if (self->is_candidate[i])
      self->rival = i;
  return take_from (self, first);
}

static gboolean
as_numbered_outputs (Search *self)
{
  const Casting *casting = self->casting;
  size_t first = self->last + 1;

  while (first > 0 && self->is_candidate[first - 1] && casting->words[first - 1].is_output
         && casting->table->columns[first - 1].type == COLUMN_NUMBER)
    first--;
  if (first >= self->last || !leaves_an_input (self, first) || casting->roles->lags > 0
      || settings_is (casting->settings, "task", "classification"))
    return FALSE;
  self->rival = self->is_in_doubt ? self->rival : self->last;
  return take_from (self, first);
}

/* Only a run that makes up most of the table counts: three marks G1, G2, G3 may well close one. */
static gboolean
beside_a_numbered_run (Search *self)
{
  size_t named = self->rival, n_named = 0;

  if (self->run_length < SHORTEST_RUN || 2 * self->run_length <= self->n_candidates)
    return FALSE;
  for (size_t i = 0; i < self->last; i++)
    if (self->is_candidate[i] && self->casting->words[i].stem == NULL && !self->casting->table->columns[i].is_unnamed
        && !self->casting->words[i].is_argument && suits_the_task (self->casting, i))
      {
        named = self->rival != NO_COLUMN ? self->rival : i;
        n_named++;
      }
  if (n_named == 0)
    return FALSE;
  self->rival = self->last;
  self->is_in_doubt = n_named > 1;
  return take (self, named);
}

/* With nothing to speak for the last column it is only a guess: statisticians put the target first, though not
 * under a numbered name. Of two columns, a group may well explain the measurement before it. */
static void
doubt_the_last (Search *self)
{
  const Table *table = self->casting->table;
  gboolean is_a_guess = self->casting->words[self->last].claim_of_a_word == CLAIM_NONE
                        && table->n_rows > ROWS_OF_AN_EXERCISE && table->has_header
                        && (self->n_candidates > 2 || table->columns[self->last].type == COLUMN_TEXT);

  for (size_t i = 0; i < self->last && !self->is_in_doubt; i++)
    if (self->is_candidate[i])
      {
        self->is_in_doubt = name_is_the_title (table, &table->columns[i]);
        is_a_guess &= self->casting->words[i].stem == NULL;
        if (self->is_in_doubt || (is_a_guess && self->rival == NO_COLUMN))
          self->rival = i;
      }
}

static gboolean
as_the_last (Search *self)
{
  if (self->casting->weighs_evidence)
    doubt_the_last (self);
  return take (self, self->last);
}

static const struct
{
  gboolean (*finds) (Search *self);
  const char *reason;
  enum
  {
    NEEDS_NOTHING,
    NEEDS_A_CANDIDATE,
    NEEDS_EVIDENCE
  } needs;
} rules[] = {
  { by_the_user, N_ ("you chose it") },
  { by_the_format, N_ ("the data marks it so") },
  { by_name, N_ ("its name says so"), NEEDS_EVIDENCE },
  { as_one_hot_block, N_ ("exactly one of these last columns is 1 in each row"), NEEDS_EVIDENCE },
  { as_numbered_outputs, N_ ("these last columns are named like outputs"), NEEDS_EVIDENCE },
  { beside_a_numbered_run, N_ ("the columns after it are only numbered"), NEEDS_EVIDENCE },
  { as_the_last, N_ ("it is the last usable column"), NEEDS_A_CANDIDATE },
};

static void
note_rival (const Search *self)
{
  Roles *roles = self->casting->roles;
  g_autofree char *names = roles_describe_targets (roles);
  g_autofree char *rival = excerpt (roles->table->columns[self->rival].name, -1);
  /* Translators: a column's name in quotation marks, a reason such as "its name says so", and another column. */
  Note *note = self->is_in_doubt
                   ? notes_add (roles->notes, _ ("The target is %s: %s. But “%s” could be the one to predict."), names,
                                roles->target_reason, rival)
                   : notes_add (roles->notes, _ ("The target is %s: %s."), names, roles->target_reason);

  note->is_question = self->is_in_doubt;
  casting_offer_role (self->casting, note, self->rival, ROLE_TARGET);
  roles->target_note = note;
}

void
casting_choose_targets (Casting *self)
{
  g_autofree gboolean *is_candidate = g_new (gboolean, self->table->n_columns);
  Search search = { self, is_candidate, .last = NO_COLUMN, .rival = NO_COLUMN };

  list_candidates (&search);

  guint available = search.last == NO_COLUMN ? NEEDS_NOTHING
                    : self->weighs_evidence  ? NEEDS_EVIDENCE
                                             : NEEDS_A_CANDIDATE;
  for (size_t i = 0; i < G_N_ELEMENTS (rules) && self->roles->n_targets == 0; i++)
    if (rules[i].needs <= available && rules[i].finds (&search))
      self->roles->target_reason = _ (rules[i].reason);
  if (search.rival != NO_COLUMN)
    note_rival (&search);
}
