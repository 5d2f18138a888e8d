#include "dataset/prepare/split.h"

#include "core/random.h"
#include "dataset/table/notes.h"

static gboolean
has_targets (const SplitRequest *request, size_t row)
{
  for (size_t i = 0; i < request->n_targets; i++)
    if (isnan (binding_get (&request->targets[i], row)))
      return FALSE;
  return TRUE;
}

static size_t
list_usable (const SplitRequest *request, guint32 *rows, GPtrArray *notes)
{
  const Series *series = request->series;
  size_t n_usable = 0, n_left_out = 0;

  for (size_t i = 0; i < request->table->n_rows; i++)
    {
      size_t row = series != NULL ? series->rows[i] : i;

      if (series != NULL && series->steps[row] < series->first_step + request->lags)
        continue;
      if (has_targets (request, row))
        rows[n_usable++] = row;
      else
        n_left_out++;
    }
  if (n_left_out > 0)
    notes_add (notes,
               ngettext ("%zu row without a known target is left out.", "%zu rows without a known target are left out.",
                         n_left_out),
               n_left_out);
  return n_usable;
}

static size_t
stratum_of (const SplitRequest *request, size_t row)
{
  return request->n_classes > 0 ? (size_t) binding_get (request->targets, row) : 0;
}

typedef struct
{
  size_t n_rows, n_test; /* of those not yet dealt */
} Stratum;

/* Rounding is carried from class to class, so that the total is right; every class keeps a row to learn from. */
static size_t
share_out (Stratum *strata, size_t n_strata, double share)
{
  size_t n_rows = 0, n_test = 0;

  for (Stratum *stratum = strata; stratum < strata + n_strata; stratum++)
    if (stratum->n_rows > 0)
      {
        n_rows += stratum->n_rows;
        stratum->n_test = MIN ((size_t) round (share * (double) n_rows) - n_test, stratum->n_rows - 1);
        stratum->n_test = MIN (stratum->n_test, (size_t) ceil (share * (double) stratum->n_rows));
        n_test += stratum->n_test;
      }
  return n_test;
}

static void
hold_out_at_random (Split *self, const SplitRequest *request, size_t n_usable, double share)
{
  size_t n_strata = MAX (request->n_classes, 1);
  g_autofree Stratum *strata = g_new0 (Stratum, n_strata);
  Random random = random_new (request->seed, RANDOM_TEST_SPLIT, 0);

  for (size_t i = 0; i < n_usable; i++)
    strata[stratum_of (request, self->rows[i])].n_rows++;

  g_autofree guint32 *held = g_new (guint32, share_out (strata, n_strata, share) + 1);
  self->n_train = 0;
  for (size_t i = 0; i < n_usable; i++)
    {
      guint32 row = self->rows[i];
      Stratum *stratum = &strata[stratum_of (request, row)];

      if (random_below (&random, stratum->n_rows--) < stratum->n_test)
        {
          stratum->n_test--;
          held[self->n_test++] = row;
        }
      else
        self->rows[self->n_train++] = row;
    }
  memcpy (self->rows + self->n_train, held, self->n_test * sizeof (guint32));
}

/* The rows are shuffled and dealt out class after class, so the folds' sizes and classes differ by a row at most. */
static void
hold_out_fold (Split *self, const SplitRequest *request, size_t n_usable)
{
  g_autofree size_t *turns = g_new0 (size_t, MAX (request->n_classes, 1) + 1);
  g_autofree guint32 *rows = g_memdup2 (self->rows, n_usable * sizeof (guint32));
  g_autofree guint8 *is_held = g_new0 (guint8, request->table->n_rows);
  Random random = random_new (request->seed, RANDOM_TEST_SPLIT, 1);

  random_shuffle (&random, rows, n_usable);
  for (size_t i = 0; i < n_usable; i++)
    turns[stratum_of (request, rows[i]) + 1]++;
  for (size_t i = 1; i < request->n_classes; i++)
    turns[i] += turns[i - 1];
  for (size_t i = 0; i < n_usable; i++)
    is_held[rows[i]] = turns[stratum_of (request, rows[i])]++ % request->n_folds + 1 == request->fold;

  self->n_train = 0;
  for (size_t i = 0; i < n_usable; i++)
    if (is_held[self->rows[i]])
      rows[self->n_test++] = self->rows[i];
    else
      self->rows[self->n_train++] = self->rows[i];
  memcpy (self->rows + self->n_train, rows, self->n_test * sizeof (guint32));
}

/* A series is cut into one stretch more than there are folds, and a fold learns only from what came before it. */
static gboolean
split_at_fold (Split *self, const SplitRequest *request, size_t n_usable, GError **error)
{
  size_t n_parts = MAX (request->n_folds + (request->lags > 0), 1);

  if (n_usable < n_parts)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s has too few rows for so many folds."), request->table->name)
           || error_point_at (error, "folds");
  if (request->lags > 0)
    {
      self->n_train = n_usable * request->fold / n_parts;
      self->n_test = n_usable * (request->fold + 1) / n_parts - self->n_train;
    }
  else
    hold_out_fold (self, request, n_usable);
  self->test_share = (double) self->n_test / (double) (self->n_train + self->n_test);
  return TRUE;
}

static gboolean
hold_out_test_file (Split *self, const SplitRequest *request, GPtrArray *notes, GError **error)
{
  size_t n_usable = self->n_train, first = request->table->n_rows - request->table->n_test_rows;

  for (self->n_train = 0; self->n_train < n_usable && self->rows[self->n_train] < first;)
    self->n_train++;
  self->n_test = n_usable - self->n_train;
  self->test_share = 0;
  for (size_t i = self->n_train; i < n_usable; i++)
    if (self->rows[i] < first)
      return fail (error, CHALKNET_ERROR_DATA, _ ("The test file of a series must go on after its last training row."))
             || error_point_at (error, "test-file");
  if (self->n_train == 0 || self->n_test == 0)
    return fail (error, CHALKNET_ERROR_DATA, _ ("The data and the test file must each have a row with a known target."))
           || error_point_at (error, "test-file");
  notes_add (notes, ngettext ("The test file gives %zu test row.", "The test file gives %zu test rows.", self->n_test),
             self->n_test);
  return TRUE;
}

static gboolean
take_saved (Split *self, const SplitRequest *request, GError **error)
{
  size_t n_rows = request->saved->n_train + request->saved->n_test;
  gboolean fits = request->saved->n_train > 0 && n_rows <= request->table->n_rows;

  *self = *request->saved;
  self->rows = g_memdup2 (request->saved->rows, n_rows * sizeof (guint32));
  self->test_share = request->test_share;
  for (size_t i = 0; fits && i < n_rows; i++)
    fits = has_targets (request, self->rows[i]);
  return fits
         || fail (error, CHALKNET_ERROR_DATA, _ ("The saved training and test rows do not suit %s."),
                  request->table->name);
}

double
split_test_share (double wanted, size_t n_rows)
{
  return wanted >= 0 ? wanted : n_rows > SMALL_TABLE_ROWS ? DEFAULT_TEST_SHARE : 0;
}

gboolean
split_rows (Split *self, const SplitRequest *request, GPtrArray *notes, GError **error)
{
  if (request->saved != NULL)
    return take_saved (self, request, error);
  *self = (Split){ .rows = g_new (guint32, request->table->n_rows) };

  size_t n_usable = self->n_train = list_usable (request, self->rows, notes);
  double share = split_test_share (request->test_share, n_usable);

  self->test_share = share;
  if (n_usable == 0)
    return fail (error, CHALKNET_ERROR_DATA,
                 request->lags > 0 ? _ ("%s has too few rows for so many lags.")
                                   : _ ("%s has no rows with a known target."),
                 request->table->name)
           || (request->lags > 0 && error_point_at (error, "lags"));
  if (request->table->n_test_rows > 0)
    return hold_out_test_file (self, request, notes, error);
  if (request->n_folds > 0 && request->test_share < 0)
    return split_at_fold (self, request, n_usable, error);
  if (request->lags > 0)
    {
      self->n_test = MIN ((size_t) round (share * (double) n_usable), n_usable - 1);
      self->n_train -= self->n_test;
    }
  else if (share > 0)
    hold_out_at_random (self, request, n_usable, share);
  return TRUE;
}

void
split_clear (Split *self)
{
  g_clear_pointer (&self->rows, g_free);
}
