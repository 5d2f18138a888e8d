/* GMDH's numbers, against LAPACK, a published program and laws with known answers. */
#include "gmdh-runs.h"

#include <lapacke.h>
#include <string.h>

#define PLAIN "ridge=0 hold=off"

/* The predictions are those of GmdhPy 2.1.1 with an exact solver. */
static void
test_worked_example (void)
{
  static const double rows[][5] = {
    { -0.83, -0.53, 0.6, 0.16, 1.993 },   { -0.81, -0.13, -0.04, -0.68, 2.272 }, { 0.47, -0.77, -0.22, 0.03, 0.252 },
    { -0.14, 0.17, 0.48, 0.91, -0.074 },  { -0.43, 0.3, 0.39, -0.41, 1.56 },     { -1.0, 0.95, -0.4, -0.37, -0.076 },
    { 0.78, 0.17, -0.06, 0.55, 0.442 },   { -0.94, 0.41, -0.25, -0.82, 1.503 },  { 0.32, 0.86, -0.59, 0.26, 1.517 },
    { -0.4, 0.48, 0.44, -0.56, 1.686 },   { 0.66, 0.32, 0.37, 0.64, 0.57 },      { -0.14, 0.52, 0.76, -0.8, 2.651 },
    { 0.7, -0.21, -0.04, -0.71, 1.772 },  { 0.4, -0.42, 0.74, -0.45, 1.967 },    { 0.12, -0.2, 0.23, -0.61, 1.887 },
    { -0.64, 0.49, 0.5, 0.13, 0.48 },     { 0.84, -0.59, 0.7, -0.66, 1.457 },    { 0.93, 0.25, 0.21, 0.94, 0.051 },
    { 0.57, 0.58, -0.89, -0.26, 2.808 },  { -0.83, -0.61, -0.57, 0.72, 1.198 },  { -0.75, -0.41, -0.01, 0.7, 0.572 },
    { 0.93, 0.42, -0.57, 0.09, 2.023 },   { 0.41, -0.9, 0.36, -0.26, 0.79 },     { 0.18, 0.34, 0.34, 0.05, 1.194 },
    { 0.11, -0.6, -0.01, -0.75, 2.075 },  { -0.04, 0.07, 0.55, -0.21, 1.625 },   { -0.96, 0.06, -0.59, 0.48, 0.523 },
    { -0.22, -0.24, 0.82, -0.21, 2.079 }, { -0.3, -0.3, -0.04, -0.81, 2.316 },   { 0.09, 0.84, 0.13, 0.49, 0.471 },
    { 0.89, 0.68, 0.49, 0.63, 1.418 },    { 0.64, -0.49, -0.04, -0.31, 0.872 },  { -0.48, 0.14, -0.36, 0.24, 0.634 },
    { 0.16, -0.79, -0.12, -0.22, 1.148 }, { 0.41, -0.82, -0.66, 0.03, 0.715 },   { -0.19, 0.33, -0.33, -0.61, 1.857 },
    { 0.86, -0.51, -0.71, -0.44, 1.305 }, { -0.32, -0.55, 0.07, 0.87, 0.024 },   { -0.75, -0.17, 0.34, 0.77, 0.207 },
    { 1.0, -0.71, 0.07, 0.76, -1.553 }
  };
  static const double unseen[][5] = {
    { -0.89, 0.18, -0.65, 0.54, 1.0303605818375883 },  { 0.88, 0.08, -0.98, -0.87, 1.4566885833190666 },
    { -0.17, 0.69, -0.53, 0.34, 1.2275545630020832 },  { -0.19, -0.47, 0.41, -0.38, 1.4639949268676187 },
    { -0.26, 0.53, -0.01, 0.57, 0.34391321717203316 },
  };
  g_autoptr (Samples) train = samples_new (G_N_ELEMENTS (rows), 4, 1, 0);

  for (size_t row = 0; row < train->n_rows; row++)
    {
      memcpy (samples_inputs (train, row), rows[row], 4 * sizeof (double));
      train->targets[row] = rows[row][4];
    }
  g_autoptr (Learner) learner = gmdh_finish (train, PLAIN " select-every=2 survivors=4 layers=3 stop=never");
  for (size_t i = 0; i < G_N_ELEMENTS (unseen); i++)
    g_assert_cmpfloat_with_epsilon (gmdh_predict (learner, unseen[i]), unseen[i][4], 1e-10);
}

/* One neuron's two signals and target, and which rows to fit. */
typedef struct
{
  size_t n;
  double *p, *q;
  const double *y;
  gboolean *fits;
} Problem;

static void
standardise (double *values, const Problem *problem)
{
  double sum = 0, squares = 0, count = 0;

  for (size_t row = 0; row < problem->n; row++)
    {
      sum += problem->fits[row] * values[row];
      count += problem->fits[row];
    }
  for (size_t row = 0; row < problem->n; row++)
    squares += problem->fits[row] * pow (values[row] - sum / count, 2);
  for (size_t row = 0; row < problem->n; row++)
    values[row] = (values[row] - sum / count) / sqrt (squares / count);
}

static Problem
problem_new (const Samples *train, const PolynomialStack *stack, const PolynomialNeuron *neuron, size_t select_every)
{
  size_t n = train->n_rows;
  Problem self = { n, g_new (double, n), g_new (double, n), train->targets, g_new (gboolean, n) };

  polynomial_stack_evaluate (stack, neuron->inputs[0].signal, train->inputs, train->stride, n, self.p);
  polynomial_stack_evaluate (stack, neuron->inputs[1].signal, train->inputs, train->stride, n, self.q);
  for (size_t row = 0; row < n; row++)
    self.fits[row] = (row + 1) % select_every != 0;
  standardise (self.p, &self);
  standardise (self.q, &self);
  return self;
}

static void
problem_clear (Problem *self)
{
  g_free (self->p);
  g_free (self->q);
  g_free (self->fits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Problem, problem_clear)

/* Least squares by singular values, with the ridge as five more rows. Returns a prediction for every row. */
static double *
lapack_predict (const Problem *problem, double ridge)
{
  size_t n = problem->n, height = n + POLYNOMIAL_TERMS;
  g_autofree double *terms = g_new0 (double, height *POLYNOMIAL_TERMS);
  g_autofree double *c = g_new0 (double, height);
  double *predictions = g_new (double, n), singular[POLYNOMIAL_TERMS];
  lapack_int rank;

  for (size_t row = 0; row < n; row++)
    if (problem->fits[row])
      {
        double a = problem->p[row], b = problem->q[row], these[] = { 1, a, b, a * b, a * a, b * b };

        memcpy (terms + row * POLYNOMIAL_TERMS, these, sizeof these);
        c[row] = problem->y[row];
      }
  for (size_t term = 1; term < POLYNOMIAL_TERMS; term++)
    terms[(n + term) * POLYNOMIAL_TERMS + term] = sqrt (ridge);
  g_assert_cmpint (LAPACKE_dgelss (LAPACK_ROW_MAJOR, (lapack_int) height, POLYNOMIAL_TERMS, 1, terms, POLYNOMIAL_TERMS,
                                   c, 1, singular, 1e-12, &rank),
                   ==, 0);
  for (size_t row = 0; row < n; row++)
    {
      double a = problem->p[row], b = problem->q[row];

      predictions[row] = c[0] + c[1] * a + c[2] * b + c[3] * a * b + c[4] * a * a + c[5] * b * b;
    }
  return predictions;
}

static double
mean_squared_error (const Problem *problem, const double *predictions, gboolean on_fitting_rows)
{
  double sum = 0, count = 0;

  for (size_t row = 0; row < problem->n; row++)
    if (problem->fits[row] == on_fitting_rows)
      {
        sum += pow (problem->y[row] - predictions[row], 2);
        count++;
      }
  return sum / count;
}

static double
nearly_equal_inputs (Random *random, double *x, size_t n_inputs)
{
  double common = random_normal (random), a = random_normal (random), b = random_normal (random);

  x[0] = common;
  x[1] = common + 1e-3 * a;
  x[2] = -common + 1e-3 * b;
  return common + a * a + common * b + 0.1 * random_normal (random);
}

static double
binary_inputs (Random *random, double *x, size_t n_inputs)
{
  x[0] = random_below (random, 2);
  x[1] = random_below (random, 2);
  x[2] = random_normal (random);
  return x[0] * x[2] + 2 * x[0] * x[1] + 0.1 * random_normal (random);
}

/* Every neuron, dead or alive, in every layer. */
static void
assert_fits_as_lapack (Law law, size_t n_rows, const char *options)
{
  g_autoptr (Samples) train = samples_from_law (law, n_rows, 3, n_rows);
  g_autoptr (Learner) learner = gmdh_finish (train, options);
  g_autoptr (PolynomialNetwork) network = gmdh_whole_network (learner);
  const PolynomialStack *stack = &network->stacks[0];
  g_autofree double *ours = g_new (double, n_rows);

  for (Signal at = { 0 }; at.layer < (int) stack->n_layers; at.layer++)
    for (at.unit = 0; at.unit < (int) stack->layers[at.layer]->n_neurons; at.unit++)
      {
        const PolynomialNeuron *neuron = polynomial_stack_neuron (stack, at);
        g_auto (Problem) problem = problem_new (train, stack, neuron, 3);
        g_autofree double *theirs = lapack_predict (&problem, neuron->ridge);

        polynomial_stack_evaluate (stack, at, train->inputs, train->stride, n_rows, ours);
        for (size_t row = 0; row < n_rows; row++)
          g_assert_cmpfloat_with_epsilon (ours[row], theirs[row], 1e-6);
        g_assert_cmpfloat_with_epsilon (neuron->fit_error / mean_squared_error (&problem, theirs, TRUE), 1, 1e-6);
        g_assert_cmpfloat_with_epsilon (neuron->score / mean_squared_error (&problem, theirs, FALSE), 1, 1e-6);
      }
}

static void
test_fits_as_lapack (void)
{
  const char *levels[] = { "generic", "avx2", "avx512" };

  for (size_t i = 0; i < G_N_ELEMENTS (levels); i++)
    {
      g_setenv ("CHALKNET_SIMD", levels[i], TRUE);
      assert_fits_as_lapack (noisy_law, 61, PLAIN " layers=3 stop=never");
      assert_fits_as_lapack (noisy_law, 6500, "layers=3 stop=never");
      assert_fits_as_lapack (noisy_law, 47, "ridge=2.5 layers=2 stop=never reuse-inputs=on");
      assert_fits_as_lapack (nearly_equal_inputs, 203, PLAIN " layers=1");
      assert_fits_as_lapack (binary_inputs, 100, PLAIN " layers=1");
      assert_fits_as_lapack (binary_inputs, 100, "layers=2");
    }
}

static void
test_automatic_ridge (void)
{
  g_autoptr (Samples) train = samples_from_law (noisy_law, 90, 2, 1);
  g_autoptr (Learner) learner = gmdh_finish (train, "layers=1");
  g_autoptr (PolynomialNetwork) network = gmdh_whole_network (learner);
  const PolynomialNeuron *neuron = &network->stacks[0].layers[0]->neurons[0];
  g_auto (Problem) problem = problem_new (train, &network->stacks[0], neuron, 3);
  g_autofree double *plain = lapack_predict (&problem, 0);
  g_autofree double *mean = lapack_predict (&problem, 1e18);

  g_assert_cmpfloat_with_epsilon (
      neuron->ridge, 10 * mean_squared_error (&problem, plain, TRUE) / mean_squared_error (&problem, mean, TRUE), 1e-6);
}

static void
test_press_leaves_each_row_out (void)
{
  g_autoptr (Samples) train = samples_from_law (noisy_law, 35, 2, 2);
  g_autoptr (Learner) learner = gmdh_finish (train, "layers=1 criterion=press");
  g_autoptr (PolynomialNetwork) network = gmdh_whole_network (learner);
  const PolynomialNeuron *neuron = &network->stacks[0].layers[0]->neurons[0];
  g_auto (Problem) problem = problem_new (train, &network->stacks[0], neuron, G_MAXSIZE);
  double sum = 0;

  for (size_t row = 0; row < problem.n; row++)
    {
      problem.fits[row] = FALSE;
      g_autofree double *predictions = lapack_predict (&problem, neuron->ridge);
      sum += mean_squared_error (&problem, predictions, FALSE);
      problem.fits[row] = TRUE;
    }
  g_assert_cmpfloat_with_epsilon (neuron->score, sum / (double) problem.n, 1e-10);
}

static void
test_bias_compares_two_fits (void)
{
  g_autoptr (Samples) train = samples_from_law (noisy_law, 75, 2, 3);
  g_autoptr (Learner) learner = gmdh_finish (train, PLAIN " layers=1 criterion=bias select-every=2");
  g_autoptr (PolynomialNetwork) network = gmdh_whole_network (learner);
  const PolynomialNeuron *neuron = &network->stacks[0].layers[0]->neurons[0];
  g_auto (Problem) problem = problem_new (train, &network->stacks[0], neuron, 2);
  g_autofree double *first = lapack_predict (&problem, 0);
  double sum = 0;

  for (size_t row = 0; row < problem.n; row++)
    problem.fits[row] = !problem.fits[row];
  g_autofree double *second = lapack_predict (&problem, 0);
  for (size_t row = 0; row < problem.n; row++)
    sum += pow (first[row] - second[row], 2);
  g_assert_cmpfloat_with_epsilon (neuron->score, sum / (double) problem.n, 1e-10);
}

static double
product_law (Random *random, double *x, size_t n_inputs)
{
  noisy_law (random, x, n_inputs);
  return 1 + 2 * x[0] * x[n_inputs - 1];
}

static double
small_difference_law (Random *random, double *x, size_t n_inputs)
{
  x[0] = random_normal (random);
  x[1] = x[0] + 1e-4 * random_normal (random);
  return 1e4 * (x[1] - x[0]);
}

static double
large_offset_law (Random *random, double *x, size_t n_inputs)
{
  x[0] = 1e9 + random_below (random, 20);
  x[1] = 7;
  return pow (x[0] - 1e9, 2);
}

static double
and_law (Random *random, double *x, size_t n_inputs)
{
  binary_inputs (random, x, n_inputs);
  return x[0] * x[1];
}

static void
assert_exact (Law law, size_t n_inputs, const double *x, double y)
{
  const char *options[] = { "criterion=regularity", "criterion=press", "criterion=bias" };

  for (size_t i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (Samples) train = samples_from_law (law, 60, n_inputs, i);
      g_autoptr (Learner) learner = gmdh_finish (train, options[i]);

      g_assert_cmpint (learner_cursor (learner)->stop, ==, STOP_CONVERGED);
      g_assert_cmpuint (learner_cursor (learner)->best_epoch, ==, 1);
      g_assert_cmpfloat_with_epsilon (gmdh_predict (learner, x), y, 1e-5);
    }
}

static void
test_exact_laws_extrapolate (void)
{
  assert_exact (product_law, 4, (double[]){ 10, 3, 3, -20 }, -399);
  assert_exact (product_law, 1, (double[]){ 10 }, 201);
  assert_exact (small_difference_law, 2, (double[]){ 3, 3.0005 }, 5);
  assert_exact (large_offset_law, 2, (double[]){ 1e9 + 30, 100 }, 900);
  assert_exact (and_law, 3, (double[]){ 0.5, 0.5, 9 }, 0.25);
}

static void
test_expands_to_the_law (void)
{
  g_autoptr (Samples) train = samples_from_law (product_law, 40, 2, 1);
  g_autoptr (Learner) learner = gmdh_finish (train, "layers=1");
  g_autoptr (PolynomialNetwork) network = gmdh_whole_network (learner);
  /* With p = 2x₁ + 1, q = x₂ and Y = 10y + 5, y = 1 + 2x₁x₂ becomes Y = 15 − 10q + 10pq. */
  PolynomialNeuron neuron = polynomial_neuron_in_units (&network->stacks[0].layers[0]->neurons[0], (Units){ 1, 2 },
                                                        (Units){ 0, 1 }, (Units){ 5, 10 });
  double k[POLYNOMIAL_TERMS], expected[] = { 15, 0, -10, 10, 0, 0 };

  polynomial_neuron_expand (&neuron, k);
  for (size_t term = 0; term < POLYNOMIAL_TERMS; term++)
    g_assert_cmpfloat (fabs (k[term] - expected[term]), <=, 1e-12 * fabs (expected[term]));
}

static void
test_held_neuron_is_linear_outside (void)
{
  g_autoptr (Samples) train = samples_from_law (noisy_law, 90, 2, 4);
  g_autoptr (Learner) held = gmdh_finish (train, "layers=1");
  g_autoptr (Learner) unheld = gmdh_finish (train, "layers=1 hold=off");
  double bends[2] = { 0 };

  for (int i = 0; i < 3; i++)
    {
      double x[] = { 10 + i, 20 - i };

      bends[0] += (i == 1 ? -2 : 1) * gmdh_predict (held, x);
      bends[1] += (i == 1 ? -2 : 1) * gmdh_predict (unheld, x);
    }
  g_assert_cmpfloat (fabs (bends[0]), <, 1e-12);
  g_assert_cmpfloat (fabs (bends[1]), >, 1e-3);
  for (size_t row = 0; row < train->n_rows; row++)
    g_assert_cmpfloat_with_epsilon (gmdh_predict (held, samples_inputs (train, row)),
                                    gmdh_predict (unheld, samples_inputs (train, row)), 1e-13);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gmdh/worked-example", test_worked_example);
  g_test_add_func ("/gmdh/fits-as-lapack", test_fits_as_lapack);
  g_test_add_func ("/gmdh/automatic-ridge-follows-the-plain-fit", test_automatic_ridge);
  g_test_add_func ("/gmdh/press-leaves-each-row-out", test_press_leaves_each_row_out);
  g_test_add_func ("/gmdh/bias-compares-two-fits", test_bias_compares_two_fits);
  g_test_add_func ("/gmdh/exact-laws-extrapolate", test_exact_laws_extrapolate);
  g_test_add_func ("/gmdh/neuron-expands-to-the-law", test_expands_to_the_law);
  g_test_add_func ("/gmdh/held-neuron-is-linear-outside", test_held_neuron_is_linear_outside);
  return g_test_run ();
}
