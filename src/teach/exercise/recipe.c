#include "teach/exercise/recipe.h"

#include <math.h>

gboolean
recipe_sets (const Recipe *self, const char *name, const char *value)
{
  for (const char *const *pair = self->settings; *pair != NULL; pair += 2)
    if (g_str_equal (pair[0], name))
      return g_strcmp0 (pair[1], value) == 0;
  return FALSE;
}

const Recipe *
recipe_find (const Algorithm *algorithm, const Settings *options)
{
  for (const Recipe *recipe = algorithm->recipe; recipe != NULL; recipe = recipe->other_rule)
    if (recipe_sets (recipe, "rule", settings_get (options, "rule")))
      return recipe;
  return algorithm->recipe;
}

void
invent_gate (Rows *rows, Random *random, guint truth, double low)
{
  guint32 order[] = { 0, 1, 2, 3 };

  *rows = (Rows){ 4, 2 };
  random_shuffle (random, order, G_N_ELEMENTS (order));
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      rows->inputs[row][0] = order[row] & 2 ? 1 : low;
      rows->inputs[row][1] = order[row] & 1 ? 1 : low;
      rows->targets[row] = truth >> order[row] & 1 ? 1 : low;
    }
}

gboolean
has_close_net (const Observation *step)
{
  size_t count;
  const double *nets = observation_get (step, VALUE_NETS, 0, &count);

  for (size_t i = 0; i < count; i++)
    for (size_t j = i; j < count; j++)
      if (fabs (fabs (nets[i]) - (j == i ? step->network->layers[0].theta : fabs (nets[j]))) < TOO_CLOSE)
        return TRUE;
  return FALSE;
}
