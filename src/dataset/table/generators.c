#include "dataset/table/generators.h"

#include "core/random.h"
#include "dataset/sniff/column-names.h"

#include <math.h>

#define SPIRAL_TURNS 1.5

static Table *
new_numeric_table (const char *title, size_t n_rows, size_t n_inputs, const char *target)
{
  Table *table = table_new (title, n_rows, n_inputs + 1);

  table->has_header = TRUE;
  for (size_t i = 0; i <= n_inputs; i++)
    {
      table->columns[i].name = i < n_inputs ? column_name_for_position (i) : g_strdup (target);
      table->columns[i].numbers = g_new (double, n_rows);
    }
  return table;
}

/* Textbooks list a truth table from all true down. Bit k of @true_counts is the output for k true inputs. */
static Table *
generate_gate (const char *title, const Settings *settings, size_t n_inputs, unsigned true_counts)
{
  Table *table = new_numeric_table (title, (size_t) 1 << n_inputs, n_inputs, "t");
  double off = settings_is (settings, "coding", "bipolar") ? -1 : 0;

  for (size_t row = 0; row < table->n_rows; row++)
    {
      unsigned n_true = 0;

      for (size_t i = 0; i < n_inputs; i++)
        {
          gboolean is_true = (row >> (n_inputs - 1 - i) & 1) == 0;

          table->columns[i].numbers[row] = is_true ? 1 : off;
          n_true += is_true;
        }
      table->columns[n_inputs].numbers[row] = true_counts >> n_true & 1 ? 1 : off;
    }
  return table;
}

Table *
generate_and (const char *title, const Settings *settings)
{
  return generate_gate (title, settings, 2, 1 << 2);
}

Table *
generate_or (const char *title, const Settings *settings)
{
  return generate_gate (title, settings, 2, 1 << 1 | 1 << 2);
}

Table *
generate_xor (const char *title, const Settings *settings)
{
  return generate_gate (title, settings, 2, 1 << 1);
}

Table *
generate_parity (const char *title, const Settings *settings)
{
  return generate_gate (title, settings, 3, 1 << 1 | 1 << 3);
}

typedef struct
{
  double x, y;
} PlanePoint;

/* A point of the first class (@side is −1) or the second (+1), @along the way from 0 to 1 through its shape. */
typedef PlanePoint (*ShapeSampler) (double side, double along, Random *random);

static Random
random_for (const Settings *settings)
{
  return random_new ((guint64) settings_get_number (settings, "seed", 1), RANDOM_GENERATED_DATA, 0);
}

/* Three decimals keep a saved table readable. */
static double
blur (double value, double deviation, Random *random)
{
  return round ((value + deviation * random_normal (random)) * 1000) / 1000 + 0.0;
}

static Table *
generate_cloud (const char *title, const Settings *settings, ShapeSampler shape, double noise_scale)
{
  Table *table = new_numeric_table (title, (size_t) settings_get_number (settings, "points", 0), 2, "class");
  double noise = noise_scale * settings_get_number (settings, "noise", 0);
  Random random = random_for (settings);
  Column *classes = &table->columns[2];

  g_clear_pointer (&classes->numbers, g_free);
  classes->type = COLUMN_TEXT;
  classes->labels = g_strsplit ("A,B", ",", -1);
  classes->n_labels = 2;
  classes->codes = g_new (guint32, table->n_rows);
  for (size_t row = 0; row < table->n_rows; row++)
    {
      PlanePoint point = shape (row % 2 ? 1 : -1, (double) (row | 1) / (double) table->n_rows, &random);

      table->columns[0].numbers[row] = blur (point.x, noise, &random);
      table->columns[1].numbers[row] = blur (point.y, noise, &random);
      classes->codes[row] = row % 2;
    }
  return table;
}

static PlanePoint
polar (double radius, double angle)
{
  return (PlanePoint){ radius * cos (angle), radius * sin (angle) };
}

static PlanePoint
in_disc (double radius, double along, Random *random)
{
  return polar (radius * sqrt (along), random_uniform (random, 0, 2 * G_PI));
}

static PlanePoint
blob (double side, double along, Random *random)
{
  PlanePoint point = in_disc (0.7, along, random);

  return (PlanePoint){ point.x + 0.9 * side, point.y + 0.7 * side };
}

static PlanePoint
disc_and_ring (double side, double along, Random *random)
{
  return side < 0 ? in_disc (0.8, along, random) : polar (random_uniform (random, 1.4, 1.8), 2 * G_PI * along);
}

static PlanePoint
moon (double side, double along, Random *random)
{
  PlanePoint point = polar (1, G_PI * along);

  return (PlanePoint){ -side * (point.x - 0.5), -side * (point.y - 0.25) };
}

static PlanePoint
spiral (double side, double along, Random *random)
{
  return polar (side * (0.2 + 1.8 * along), 2 * G_PI * SPIRAL_TURNS * along);
}

Table *
generate_blobs (const char *title, const Settings *settings)
{
  return generate_cloud (title, settings, blob, 1.5);
}

Table *
generate_circle (const char *title, const Settings *settings)
{
  return generate_cloud (title, settings, disc_and_ring, 1);
}

Table *
generate_moons (const char *title, const Settings *settings)
{
  return generate_cloud (title, settings, moon, 1);
}

Table *
generate_spirals (const char *title, const Settings *settings)
{
  return generate_cloud (title, settings, spiral, 0.5);
}

Table *
generate_curve (const char *title, const Settings *settings)
{
  Table *table = new_numeric_table (title, (size_t) settings_get_number (settings, "points", 0), 1, "y");
  double noise = settings_get_number (settings, "noise", 0);
  Random random = random_for (settings);

  g_free (table->columns[0].name);
  table->columns[0].name = g_strdup ("x");
  for (size_t row = 0; row < table->n_rows; row++)
    {
      double x = blur (random_uniform (&random, -G_PI, G_PI), 0, &random);

      table->columns[0].numbers[row] = x;
      table->columns[1].numbers[row] = blur (sin (x), noise, &random);
    }
  return table;
}

Table *
generate_hidden_law (const char *title, const Settings *settings)
{
  double x[5], noise = settings_get_number (settings, "noise", 0);
  Table *table = new_numeric_table (title, (size_t) settings_get_number (settings, "points", 0), G_N_ELEMENTS (x), "y");
  Random random = random_for (settings);

  for (size_t row = 0; row < table->n_rows; row++)
    {
      for (size_t i = 0; i < G_N_ELEMENTS (x); i++)
        table->columns[i].numbers[row] = x[i] = blur (random_uniform (&random, 0, 2), 0, &random);
      table->columns[G_N_ELEMENTS (x)].numbers[row] = blur (1 + x[0] * x[1] + 0.5 * x[2] * x[2], noise, &random);
    }
  return table;
}
