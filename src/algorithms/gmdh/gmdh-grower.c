#include "algorithms/gmdh/gmdh-grower.h"

#include "algorithms/gmdh/gmdh-contest.h"
#include "core/parallel.h"

#include <string.h>

/* A task cannot be interrupted, so it is kept to a millisecond or two. Work is counted in rows times columns or pairs.
 */
#define WORK_OF_A_TILE 6000000
#define WORK_OF_A_COPY 65536
#define WORK_WORTH_THREADS 1000000
#define WORK_OF_SOLVING 600

typedef enum
{
  STAGE_COPY,
  STAGE_STANDARDISE,
  STAGE_SOURCES,
  STAGE_PAIRS,
} GrowerStage;

/* One output's network. */
typedef struct
{
  PolynomialStack stack;
  StopReason stop;
  Candidate *survivors;  /* of the last layer */
  FitColumn *sources;    /* what the last layer read */
  double *values[2];     /* the survivors' columns, for odd and even layers */
  Shortlist first_layer; /* pairs of two inputs score the same in every layer, so they are fitted once */
} Branch;

struct Grower
{
  GrowthRules rules;
  const Samples *train;
  Fitter fitter;
  double *values;
  FitColumn *columns; /* the inputs, the targets, and one of zeros */
  Branch *branches;
  size_t n_workers;
  Shortlist *shortlists;

  /* The work in hand. */
  size_t n_grown, output;
  GrowerStage stage;
  atomic_size_t next_task;
  FitColumn *sources;
  size_t n_sources, n_parents; /* the parents, which are the last layer's survivors, come first */
  size_t tile_side;
};

typedef void (*TaskFunction) (Grower *self, size_t index, size_t worker);

typedef struct
{
  Grower *grower;
  TaskFunction task;
  size_t count;
  const Progress *interrupt;
} Job;

static size_t
divide_up (size_t count, size_t size)
{
  return (count + size - 1) / size;
}

static void
work (size_t share, size_t worker, gpointer data)
{
  const Job *job = data;

  for (size_t index; (index = atomic_fetch_add (&job->grower->next_task, 1)) < job->count;)
    {
      job->task (job->grower, index, share);
      if (progress_is_cancelled (job->interrupt))
        return;
    }
}

/* Tasks are claimed in order and always finished, so `next_task` is where an interrupted job goes on. */
static gboolean
run_tasks (Grower *self, TaskFunction task, size_t count, size_t work_in_all, const Progress *interrupt)
{
  Job job = { self, task, count, interrupt };

  parallel_for (work_in_all < WORK_WORTH_THREADS ? 1 : self->n_workers, self->n_workers, work, &job);
  if (self->next_task < count)
    return FALSE;
  self->next_task = 0;
  return TRUE;
}

/* Not zeroed: its pages are first touched by the tasks, which can be interrupted. */
static double *
allocate_columns (const Grower *self, size_t count)
{
  return g_aligned_alloc (count, self->fitter.length * sizeof (double), SIMD_ALIGNMENT);
}

static size_t
n_data_columns (const Grower *self)
{
  return self->train->n_inputs + self->train->n_outputs + 1;
}

static const FitColumn *
present_target (const Grower *self)
{
  return &self->columns[self->train->n_inputs + self->output];
}

static size_t
rows_in_a_copy (const Grower *self)
{
  return MAX (WORK_OF_A_COPY / n_data_columns (self), 64);
}

static void
copy_rows (Grower *self, size_t block, size_t worker)
{
  const Samples *train = self->train;
  size_t every = self->rules.select_every, length = self->fitter.length;
  size_t first = block * rows_in_a_copy (self), end = MIN (first + rows_in_a_copy (self), train->n_rows);

  for (size_t row = first; row < end; row++)
    {
      size_t n_selected = growth_rules_selection_rows (&self->rules, row);
      gboolean selects = every > 0 && (row + 1) % every == 0;
      double *cell = self->values + (selects ? self->fitter.start[PART_SELECTION] + n_selected : row - n_selected);

      for (size_t input = 0; input < train->n_inputs; input++, cell += length)
        *cell = samples_inputs (train, row)[input];
      for (size_t output = 0; output < train->n_outputs; output++, cell += length)
        *cell = samples_targets (train, row)[output];
      *cell = 0;
    }
}

static void
standardise_data (Grower *self, size_t index, size_t worker)
{
  FitColumn *column = &self->columns[index];
  gboolean is_input = index < self->train->n_inputs;

  column->values = self->values + index * self->fitter.length;
  column->signal = (Signal){ POLYNOMIAL_INPUTS, is_input ? (int) index : 0 };
  column_standardise (column, &self->fitter, (Units){ 0, 1 });
  if (!is_input)
    column_sum (column, &self->fitter, column);
}

static void
prepare_source (Grower *self, size_t index, size_t worker)
{
  const Branch *branch = &self->branches[self->output];
  FitColumn *column = &self->sources[index];

  if (index < self->n_parents)
    {
      const Candidate *parent = &branch->survivors[index];

      column->values = branch->values[self->n_grown % 2] + index * self->fitter.length;
      column->signal = (Signal){ (int) self->n_grown - 1, (int) index };
      column_evaluate (column, &self->fitter, branch->sources, parent);
      column_standardise (column, &self->fitter, present_target (self)->units);
    }
  else
    {
      /* A lone input is paired with the column of zeros. */
      size_t input = index - self->n_parents;

      *column = self->columns[input < self->train->n_inputs ? input : n_data_columns (self) - 1];
    }
  column_sum (column, &self->fitter, present_target (self));
}

static Contest
present_contest (const Grower *self)
{
  return (Contest){ &self->rules, &self->fitter, self->sources, self->n_sources, present_target (self) };
}

/* The sources that are the first of a pair that needs fitting. */
static size_t
n_leaders (const Grower *self)
{
  return self->n_grown > 0 ? self->n_parents : self->n_sources;
}

/* A square of the table of pairs, whose few columns share the cache. Those below the diagonal are empty. */
static void
fit_tile (Grower *self, size_t tile, size_t worker)
{
  size_t side = self->tile_side, n = self->n_sources;
  size_t top = tile / divide_up (n, side) * side, left = tile % divide_up (n, side) * side;
  Contest contest = present_contest (self);

  gmdh_try_pairs (&contest, (PairTile){ top, MIN (top + side, n_leaders (self)), left, MIN (left + side, n) },
                  &self->shortlists[worker]);
}

static void
begin_layer (Grower *self)
{
  Branch *branch = &self->branches[self->output];
  size_t n_inputs = self->n_grown == 0 || self->rules.reuses_inputs ? self->train->n_inputs : 0;
  double **values = &branch->values[self->n_grown % 2];

  self->n_parents = self->n_grown > 0 ? branch->stack.layers[self->n_grown - 1]->n_survivors : 0;
  self->n_sources = MAX (self->n_parents + n_inputs, 2);
  self->sources = g_new0 (FitColumn, self->n_sources);
  if (self->n_parents > 0 && *values == NULL)
    *values = allocate_columns (self, self->rules.n_survivors);

  size_t affordable = (size_t) sqrt (WORK_OF_A_TILE / (double) self->train->n_rows);
  self->tile_side = CLAMP (MIN (affordable, self->n_sources / 3), 1, MAX_TILE_SIDE);
}

static void
branch_release_columns (Branch *self)
{
  g_clear_pointer (&self->first_layer.candidates, g_free);
  g_clear_pointer (&self->survivors, g_free);
  g_clear_pointer (&self->sources, g_free);
  g_clear_pointer (&self->values[0], g_aligned_free);
  g_clear_pointer (&self->values[1], g_aligned_free);
}

static void
add_pairs_of_inputs (const Grower *self, const Shortlist *first_layer, Shortlist *best)
{
  for (size_t i = 0; i < first_layer->count; i++)
    {
      Candidate candidate = first_layer->candidates[i];

      candidate.first += self->n_parents;
      candidate.second += self->n_parents;
      candidate.pair = pair_number (candidate.first, candidate.second, self->n_sources);
      shortlist_add (best, n_remembered (&self->rules), &candidate, 1);
    }
}

static void
finish_layer (Grower *self)
{
  Branch *branch = &self->branches[self->output];
  Shortlist *best = &self->shortlists[0];

  for (size_t worker = 1; worker < self->n_workers; worker++)
    shortlist_add (best, n_remembered (&self->rules), self->shortlists[worker].candidates,
                   self->shortlists[worker].count);
  add_pairs_of_inputs (self, &branch->first_layer, best);

  Contest contest = present_contest (self);
  g_autoptr (PolynomialLayer) layer = gmdh_freeze (&contest, self->n_grown, best, gmdh_select (&contest, best));

  if (self->n_grown == 0 && self->rules.reuses_inputs && self->train->n_inputs > 1)
    branch->first_layer = (Shortlist){ g_memdup2 (best->candidates, best->count * sizeof (Candidate)), best->count };

  polynomial_stack_append (&branch->stack, layer);
  branch->stop = gmdh_decide (&self->rules, &branch->stack, best->candidates[0].is_exact);

  g_free (branch->survivors);
  g_free (branch->sources);
  branch->survivors = g_memdup2 (best->candidates, layer->n_survivors * sizeof (Candidate));
  branch->sources = g_steal_pointer (&self->sources);
  if (branch->stop != STOP_NONE)
    branch_release_columns (branch);
  for (size_t worker = 0; worker < self->n_workers; worker++)
    self->shortlists[worker] = (Shortlist){ self->shortlists[worker].candidates };
}

static gboolean
read_data (Grower *self, const Progress *interrupt)
{
  size_t n_rows = self->train->n_rows, n_columns = n_data_columns (self);

  if (self->stage == STAGE_COPY
      && run_tasks (self, copy_rows, divide_up (n_rows, rows_in_a_copy (self)), n_rows * n_columns, interrupt))
    self->stage = STAGE_STANDARDISE;
  if (self->stage == STAGE_STANDARDISE && run_tasks (self, standardise_data, n_columns, n_rows * n_columns, interrupt))
    self->stage = STAGE_SOURCES;
  return self->stage >= STAGE_SOURCES;
}

static gboolean
grow_layer (Grower *self, const Progress *interrupt)
{
  size_t n_rows = self->train->n_rows;

  if (self->sources == NULL)
    begin_layer (self);
  if (self->stage == STAGE_SOURCES
      && !run_tasks (self, prepare_source, self->n_sources, n_rows * self->n_sources, interrupt))
    return FALSE;
  self->stage = STAGE_PAIRS;

  size_t n_tiles = divide_up (n_leaders (self), self->tile_side) * divide_up (self->n_sources, self->tile_side);
  size_t n_fits = pair_number (n_leaders (self), n_leaders (self) + 1, self->n_sources);

  if (!run_tasks (self, fit_tile, n_tiles, (n_rows + WORK_OF_SOLVING) * n_fits, interrupt))
    return FALSE;
  finish_layer (self);
  self->stage = STAGE_SOURCES;
  return TRUE;
}

gboolean
grower_grow (Grower *self, size_t n_layers, const Progress *interrupt)
{
  for (; self->n_grown < n_layers; self->n_grown++, self->output = 0)
    for (; self->output < self->train->n_outputs; self->output++)
      if (self->branches[self->output].stop == STOP_NONE
          && !(read_data (self, interrupt) && grow_layer (self, interrupt)))
        return FALSE;
  return TRUE;
}

const PolynomialStack *
grower_stack (const Grower *self, size_t output)
{
  return &self->branches[output].stack;
}

StopReason
grower_stop (const Grower *self, size_t output)
{
  return self->branches[output].stop;
}

double
grower_size (const GrowthRules *rules, const Samples *train)
{
  return (double) train->n_rows * (double) (train->n_inputs + train->n_outputs * (2 * rules->n_survivors + 1));
}

Grower *
grower_new (const GrowthRules *rules, const Samples *train)
{
  Grower *self = g_new0 (Grower, 1);
  size_t n_selection = growth_rules_selection_rows (rules, train->n_rows);
  size_t n_fitting = train->n_rows - n_selection;

  self->rules = *rules;
  self->train = train;
  self->fitter = (Fitter){
    .kernels = SIMD_SELECT (gmdh_kernels),
    .start = { 0, simd_padded (n_fitting) },
    .count = { n_fitting, n_selection },
    .length = simd_padded (n_fitting) + simd_padded (n_selection),
  };
  self->values = allocate_columns (self, n_data_columns (self));
  self->fitter.zeros = self->values + (n_data_columns (self) - 1) * self->fitter.length;
  self->columns = g_new0 (FitColumn, n_data_columns (self));
  self->branches = g_new0 (Branch, train->n_outputs);
  self->n_workers = parallel_budget ();
  self->shortlists = g_new0 (Shortlist, self->n_workers);
  for (size_t worker = 0; worker < self->n_workers; worker++)
    self->shortlists[worker].candidates = g_new (Candidate, 2 * n_remembered (&self->rules));
  return self;
}

void
grower_free (Grower *self)
{
  for (size_t output = 0; output < self->train->n_outputs; output++)
    {
      branch_release_columns (&self->branches[output]);
      polynomial_stack_clear (&self->branches[output].stack);
    }
  for (size_t worker = 0; worker < self->n_workers; worker++)
    g_free (self->shortlists[worker].candidates);
  g_free (self->shortlists);
  g_free (self->branches);
  g_free (self->sources);
  g_free (self->columns);
  g_aligned_free (self->values);
  g_free (self);
}
