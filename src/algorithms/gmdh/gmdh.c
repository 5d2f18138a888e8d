/* GMDH's multilayer iterative algorithm. A network grows a layer at a time, from neurons that read two signals:
 *
 *     y = c₀ + c₁a + c₂b + c₃ab + c₄a² + c₅b²
 *
 *     birth       a candidate for every pair of the last layer's survivors, or at first of the inputs
 *     fitting     its c minimise Σ (t − y)² + λ (c₁² + … + c₅²) over the fitting rows
 *     scoring     its score is the mean of (t − y)² over the selection rows, or another criterion
 *     selection   the best survive
 *     freezing    their coefficients never change again
 *     decision    growth goes on while the best score falls
 *
 * The best neuron of the last kept layer wins, and polynomial_network_prune() deletes all that it does not read.
 * gmdh-grower.c calls these phases, and gmdh-learner.c steps through their results a neuron at a time. */
#include "algorithms/gmdh/gmdh-contest.h"

#include <string.h>

#define EXACT 1e-20 /* RSS / TSS of an exact fit */
#define AUTOMATIC_RIDGE 10

/* Birth. Returns how many. */
static size_t
populate (const Contest *self, PairTile tile, Candidate *candidates, ColumnPair *pairs)
{
  size_t count = 0;

  for (size_t i = tile.top; i < tile.bottom; i++)
    for (size_t j = MAX (tile.left, i + 1); j < tile.right; j++, count++)
      {
        const FitColumn *a = &self->sources[i], *b = &self->sources[j];

        candidates[count] = (Candidate){ i, j, .pair = pair_number (i, j, self->n_sources) };
        pairs[count].a = a;
        pairs[count].b = b;
        pairs[count].target = self->target;
        /* The sign matters only if b is nearly ±a, and then one row tells which. */
        pairs[count].sign = a->values[a->far_row] * b->values[a->far_row] < 0 ? -1 : 1;
      }
  return count;
}

/* Fitting: least squares on the rows of @part. Unless it is given, λ = 10 × RSS / TSS of the fit without it. */
static void
fit (const Contest *self, ColumnPair *pairs, size_t count, RowPart part)
{
  gboolean chooses_ridge = isnan (self->rules->ridge);

  pairs_sum (self->fitter, pairs, count, part);
  for (ColumnPair *pair = pairs; pair < pairs + count; pair++)
    {
      PairEquations equations;

      pair_set_up_equations (self->fitter, pair, part, &equations);
      pair_solve (self->fitter, pair, part, &equations, chooses_ridge ? 0 : self->rules->ridge);

      double residual = pair->fits[part].squared_error;
      double variation = equations.yy - equations.right[0] * equations.right[0] / equations.n;

      if (chooses_ridge && residual > EXACT * equations.n && variation > 0)
        pair_solve (self->fitter, pair, part, &equations, AUTOMATIC_RIDGE * residual / variation);
    }
}

/* The sum of squares that the criterion averages: of t − y, of t − y with each row left out of the fit in turn, or of
 * the difference between the fits on the two parts. */
static double
criterion (const Contest *self, const ColumnPair *pair, PairRows rows)
{
  const GmdhKernels *kernels = self->fitter->kernels;
  const PairFit *fitted = &pair->fits[PART_FITTING];
  double difference[POLYNOMIAL_TERMS];

  if (self->rules->criterion == CRITERION_PRESS)
    return kernels->squared_error_left_out (rows, fitted->d, &fitted->factors);
  if (self->rules->criterion != CRITERION_BIAS)
    return kernels->squared_error (rows, fitted->c);

  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    difference[i] = fitted->c[i] - pair->fits[PART_SELECTION].c[i];
  rows.y = self->fitter->zeros;
  return kernels->squared_error (rows, difference);
}

/* Scoring. Regularity looks at the selection rows alone, and the other criteria at all. */
static void
score (const Contest *self, const ColumnPair *pairs, Candidate *candidates, size_t count)
{
  const Fitter *fitter = self->fitter;
  size_t n_rows = 0;

  for (RowPart part = self->rules->criterion == CRITERION_REGULARITY ? PART_SELECTION : PART_FITTING; part < N_PARTS;
       part++)
    {
      n_rows += fitter->count[part];
      for (size_t first = 0; first < fitter->count[part]; first += FIT_BLOCK_ROWS)
        for (size_t i = 0; i < count; i++)
          candidates[i].score += criterion (self, &pairs[i], pair_block (fitter, &pairs[i], part, first));
    }
  for (size_t i = 0; i < count; i++)
    candidates[i].score = isnan (candidates[i].score) ? INFINITY : candidates[i].score / (double) n_rows;
}

/* An exact neuron is so on the selection rows too: a few fitting rows can be met by luck. */
static void
keep_fit (const Fitter *fitter, const ColumnPair *pair, Candidate *candidate)
{
  const PairFit *fitted = &pair->fits[PART_FITTING];

  memcpy (candidate->coefficients, fitted->c, sizeof fitted->c);
  candidate->ridge = fitted->ridge;
  candidate->fit_error = fitted->squared_error / (double) fitter->count[PART_FITTING];
  candidate->is_exact = fitted->squared_error <= EXACT * (double) fitter->count[PART_FITTING]
                        && fitter->kernels->squared_error (pair_part (fitter, pair, PART_SELECTION), fitted->c)
                               <= EXACT * (double) fitter->count[PART_SELECTION];
  if (candidate->is_exact)
    candidate->fit_error = candidate->score = 0;
}

/* Takes a few candidates from birth to scoring, and adds those that may yet survive to @best. */
void
gmdh_try_pairs (const Contest *self, PairTile tile, Shortlist *best)
{
  Candidate candidates[MAX_TILE_SIDE * MAX_TILE_SIDE];
  ColumnPair pairs[MAX_TILE_SIDE * MAX_TILE_SIDE];
  size_t count = populate (self, tile, candidates, pairs);

  fit (self, pairs, count, PART_FITTING);
  if (self->rules->criterion == CRITERION_BIAS)
    fit (self, pairs, count, PART_SELECTION);
  score (self, pairs, candidates, count);
  for (size_t i = 0; i < count; i++)
    keep_fit (self->fitter, &pairs[i], &candidates[i]);
  shortlist_add (best, n_remembered (self->rules), candidates, count);
}

/* Selection: ranks the candidates, the lowest score first. Returns how many survive. */
size_t
gmdh_select (const Contest *self, Shortlist *best)
{
  shortlist_sort (best, n_remembered (self->rules));
  return MIN (self->rules->n_survivors, best->count);
}

static void
describe_neuron (const Contest *self, const Candidate *candidate, PolynomialNeuron *neuron)
{
  const FitColumn *columns[] = { &self->sources[candidate->first], &self->sources[candidate->second] };

  for (size_t i = 0; i < 2; i++)
    {
      neuron->inputs[i].signal = columns[i]->signal;
      if (self->rules->holds && !candidate->is_exact)
        {
          neuron->inputs[i].low = columns[i]->range[0];
          neuron->inputs[i].high = columns[i]->range[1];
        }
    }
  memcpy (neuron->coefficients, candidate->coefficients, sizeof neuron->coefficients);
  neuron->pair = candidate->pair;
  neuron->fit_error = candidate->fit_error;
  neuron->score = candidate->score;
  neuron->ridge = candidate->ridge;
  *neuron = polynomial_neuron_in_units (neuron, columns[0]->units, columns[1]->units, self->target->units);
}

static int
compare_births (gconstpointer a, gconstpointer b, gpointer data)
{
  const PolynomialNeuron *neurons = data;

  return neurons[*(const guint32 *) a].pair < neurons[*(const guint32 *) b].pair ? -1 : 1;
}

/* Freezing: the coefficients are final. The best losers are kept too, only to be shown. */
PolynomialLayer *
gmdh_freeze (const Contest *self, size_t depth, const Shortlist *best, size_t n_survivors)
{
  PolynomialLayer *layer = polynomial_layer_new (depth, best->count);

  layer->n_survivors = n_survivors;
  layer->n_candidates = self->n_sources * (self->n_sources - 1) / 2;
  layer->birth_order = g_new (guint32, best->count);
  for (size_t rank = 0; rank < best->count; rank++)
    {
      describe_neuron (self, &best->candidates[rank], &layer->neurons[rank]);
      layer->birth_order[rank] = rank;
      if (rank >= layer->n_survivors)
        layer->neurons[rank].name[0] = '\0';
    }
  g_qsort_with_data (layer->birth_order, (int) best->count, sizeof (guint32), compare_births, layer->neurons);
  return layer;
}

/* Decision: keeps or drops the new layer, and says whether growth ends with it. */
StopReason
gmdh_decide (const GrowthRules *rules, PolynomialStack *stack, gboolean is_exact)
{
  const PolynomialLayer *layer = stack->layers[stack->n_layers - 1];
  double score = layer->neurons[0].score;

  if (!isfinite (score) && (stack->n_kept == 0 || !rules->stops_early))
    return STOP_DIVERGED;
  if (rules->stops_early && stack->n_kept > 0
      && score > (1 - GMDH_LEAST_GAIN) * stack->layers[stack->n_kept - 1]->neurons[0].score)
    return STOP_NO_GAIN;

  stack->n_kept++;
  if (rules->stops_early && is_exact)
    return STOP_CONVERGED;
  if (stack->n_layers == rules->max_layers || (layer->n_survivors < 2 && !rules->reuses_inputs))
    return STOP_LIMIT;
  return STOP_NONE;
}
