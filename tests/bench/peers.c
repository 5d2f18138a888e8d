/* Other libraries at our jobs. Prints the least processor time, in seconds, of one pass.
 *
 *   peers network ROWS SIZE...   an epoch of FANN's online training; with two sizes, a linear layer
 *   peers gmdh ROWS INPUTS       a GMDH layer, with LAPACK solving each pair
 */
#include "core/random.h"

#include <lapacke.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#ifdef FANN_SINGLE
#include <floatfann.h>
#else
#include <doublefann.h>
#endif

#define TERMS 6
#define MAX_LAYERS 8

typedef struct
{
  size_t n_rows, width;
  void *values;
  struct fann *network;
} Job;

static double
processor_seconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

static double
quickest_pass (void (*pass) (const Job *), const Job *job)
{
  double quickest = INFINITY, spent = 0;

  for (int round = 0; round < 2 || spent < 0.4; round++)
    {
      double start = processor_seconds ();

      pass (job);
      double taken = processor_seconds () - start;
      quickest = fmin (quickest, taken);
      spent += taken;
    }
  return quickest;
}

static void
fann_epoch (const Job *job)
{
  size_t n_inputs = fann_get_num_input (job->network);
  fann_type *row = job->values;

  for (size_t i = 0; i < job->n_rows; i++, row += job->width)
    fann_train (job->network, row, row + n_inputs);
}

static double
time_network (size_t n_rows, const unsigned *sizes, unsigned n_layers, Random *random)
{
  size_t width = sizes[0] + sizes[n_layers - 1];
  g_autofree fann_type *values = g_new (fann_type, n_rows * width);
  Job job = { n_rows, width, values, fann_create_standard_array (n_layers, sizes) };

  for (size_t i = 0; i < n_rows * width; i++)
    values[i] = (fann_type) random_uniform (random, i % width < sizes[0] ? -1 : 0, 1);
  fann_set_learning_rate (job.network, 0.001F);
  fann_set_train_error_function (job.network, FANN_ERRORFUNC_LINEAR);
  fann_set_activation_function_hidden (job.network, FANN_SIGMOID);
  fann_set_activation_function_output (job.network, n_layers > 2 ? FANN_SIGMOID : FANN_LINEAR);

  double seconds = quickest_pass (fann_epoch, &job);
  fann_destroy (job.network);
  return seconds;
}

/* Fits one neuron on the first half of the rows, and scores it on the rest. @design has room for TERMS + 1 columns. */
static double
fit_and_score (const double *a, const double *b, const double *target, size_t n_rows, double *design)
{
  size_t n_fit = n_rows / 2;
  double *c = memcpy (design + TERMS * n_fit, target, n_fit * sizeof *target);
  double workspace[1024], squares = 0;

  for (size_t row = 0; row < n_fit; row++)
    {
      design[row] = 1;
      design[n_fit + row] = a[row];
      design[2 * n_fit + row] = b[row];
      design[3 * n_fit + row] = a[row] * b[row];
      design[4 * n_fit + row] = a[row] * a[row];
      design[5 * n_fit + row] = b[row] * b[row];
    }
  LAPACKE_dgels_work (LAPACK_COL_MAJOR, 'N', (int) n_fit, TERMS, 1, design, (int) n_fit, c, (int) n_fit, workspace,
                      G_N_ELEMENTS (workspace));
  for (size_t row = n_fit; row < n_rows; row++)
    {
      double y = c[0] + (c[1] + c[3] * b[row] + c[4] * a[row]) * a[row] + (c[2] + c[5] * b[row]) * b[row];

      squares += (target[row] - y) * (target[row] - y);
    }
  return squares;
}

static void
lapack_layer (const Job *job)
{
  const double *columns = job->values;
  const double *target = columns + (job->width - 1) * job->n_rows;
  g_autofree double *design = g_new (double, (TERMS + 1) * job->n_rows);

  for (const double *a = columns; a < target; a += job->n_rows)
    for (const double *b = a + job->n_rows; b < target; b += job->n_rows)
      if (!isfinite (fit_and_score (a, b, target, job->n_rows, design)))
        g_error ("LAPACK's fit failed");
}

static double
time_gmdh (size_t n_rows, size_t n_inputs, Random *random)
{
  size_t count = n_rows * (n_inputs + 1);
  g_autofree double *columns = g_new (double, count);

  for (size_t i = 0; i < count; i++)
    columns[i] = random_uniform (random, -1, 1);
  return quickest_pass (lapack_layer, &(Job){ n_rows, n_inputs + 1, columns });
}

int
main (int argc, char **argv)
{
  Random random = random_new (1, RANDOM_GENERATED_DATA, 0);
  unsigned sizes[MAX_LAYERS] = { 0 }, n_sizes = 0;

  if (argc < 4)
    return 2;
  for (char **word = argv + 3; *word != NULL && n_sizes < MAX_LAYERS; word++)
    sizes[n_sizes++] = g_ascii_strtoull (*word, NULL, 10);

  size_t n_rows = g_ascii_strtoull (argv[2], NULL, 10);
  printf ("%g\n", g_str_equal (argv[1], "gmdh") ? time_gmdh (n_rows, sizes[0], &random)
                                                : time_network (n_rows, sizes, n_sizes, &random));
  return 0;
}
