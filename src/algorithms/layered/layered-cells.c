#include "algorithms/layered/layered-format.h"

#include "core/number-text.h"

/* A unit's output, where N is its net, L the nets of its whole layer and θ the threshold. */
static const char *const activations[N_ACTIVATIONS] = {
  [ACTIVATION_LINEAR] = "{N}",           [ACTIVATION_LOGISTIC] = "1/(1+EXP(MIN(-{N},700)))",
  [ACTIVATION_BIPOLAR] = "TANH({N}/2)",  [ACTIVATION_TANH] = "TANH({N})",
  [ACTIVATION_RELU] = "MAX(0,{N})",      [ACTIVATION_SOFTMAX] = "EXP({N}-MAX({L}))/SUMPRODUCT(EXP({L}-MAX({L})))",
  [ACTIVATION_SIGN] = "IF({N}>=0,1,-1)", [ACTIVATION_BAND] = "IF({N}>{θ},1,IF({N}<-{θ},-1,0))",
  [ACTIVATION_STEP] = "IF({N}>=0,1,0)",
};

/* Adds the layer's nets and then its outputs, and returns the column of the first net. */
static size_t
add_layer (CellWriter *cells, const Layer *layer, size_t number, size_t inputs)
{
  size_t nets = cells_next_column (cells);

  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      size_t row = cells_add_constants (cells, g_strdup_printf ("b, w %zu.%zu", number, unit + 1), &layer->biases[unit],
                                        1, NULL);

      g_array_append_vals (((ConstantRow *) cells->constants->pdata[row])->numbers,
                           layer->weights + unit * layer->n_inputs, layer->n_inputs);
      cells_add_column (cells, g_strdup_printf ("net %zu.%zu", number, unit + 1), "%s+SUMPRODUCT(%s,%s)",
                        cells_constant (row, 0, 1).text, cells_constant (row, 1, layer->n_inputs).text,
                        cells_own (inputs, layer->n_inputs).text);
    }
  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      g_autoptr (GString) output = g_string_new (activations[layer->activation]);

      g_string_replace (output, "{N}", cells_own (nets + unit, 1).text, 0);
      g_string_replace (output, "{L}", cells_own (nets, layer->n_units).text, 0);
      g_string_replace (output, "{θ}", number_exact (layer->theta + 0.0).text, 0);
      cells_add_column (cells, g_strdup_printf ("output %zu.%zu", number, unit + 1), "%s", output->str);
    }
  return nets;
}

/* The largest vote wins, and the summed nets of a class's own units break a tie. */
static size_t
add_ranks (CellWriter *cells, const Network *network, size_t votes, size_t voters)
{
  size_t first = cells_next_column (cells), size = network->layers[network->n_layers - 2].n_units / network->n_groups;

  for (size_t i = 0; i < network->n_outputs; i++)
    cells_add_column (cells, g_strdup_printf ("rank %zu", i + 1), "IF(%s=MAX(%s),SUM(%s),-1E+300)",
                      cells_own (votes + i, 1).text, cells_own (votes, network->n_outputs).text,
                      cells_own (voters + i * size, size).text);
  return first;
}

void
layered_write_cells (const Network *network, CellWriter *cells)
{
  size_t signals = cells->inputs, nets = 0, nets_before = 0;

  for (size_t i = 0; i < network->n_layers; i++)
    {
      nets_before = nets;
      nets = add_layer (cells, &network->layers[i], i + 1, signals);
      signals = nets + network->layers[i].n_units;
    }
  for (size_t i = 0; i < network->n_outputs; i++)
    cells->outputs[i] = g_strdup (cells_own (signals + i, 1).text);
  if (network->n_classes > 0 && network->n_groups > 1 && network->n_layers > 1)
    nets = add_ranks (cells, network, nets, nets_before);
  cells_choose_class (cells, network, nets, layered_network_threshold (network));
}
