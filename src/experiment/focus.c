#include "experiment/focus.h"

#include "experiment/attributes.h"

static const Syntax syntax = {
  "show",
  ATTRIBUTES (
      ATTRIBUTE_CHOICE ("part", { "network" }, { "plot" }, { "error" }, { "pseudocode" }, { "formula" },
                        { "transport" }, { "timeline" }, { "algorithms" }, { "setup" }),
      ATTRIBUTE_CHOICE ("large", { "network" }, { "plot" }, { "error" }, { "pseudocode" }, { "formula" }, { "none" }),
      ATTRIBUTE_COUNT ("layer"), ATTRIBUTE_COUNT ("unit"), ATTRIBUTE_INPUT, ATTRIBUTE_COUNT ("output"), ATTRIBUTE_SIZE,
      ATTRIBUTE_TEXT ("plot"), ATTRIBUTE_TEXT ("curve"), ATTRIBUTE_COUNT ("across"), ATTRIBUTE_COUNT ("up"),
      ATTRIBUTE_CHOICE ("log", { "on" }, { "off" }), ATTRIBUTE_CHOICE ("table", { "trace" }, { "compare" })),
};

static Selection
read_selection (const Settings *attributes)
{
  gboolean is_neuron = settings_get (attributes, "layer") != NULL || settings_get (attributes, "unit") != NULL;

  return (Selection){
    .kind = settings_get (attributes, "input") != NULL ? SELECTED_EDGE
            : is_neuron                                ? SELECTED_NEURON
                                                       : SELECTED_NOTHING,
    .layer = attribute_get_index (attributes, "layer", 0),
    .unit = attribute_get_index (attributes, "unit", 0),
    .input = attribute_get_index (attributes, "input", EDIT_BIAS),
    .output = attribute_get_index (attributes, "output", 0),
  };
}

gboolean
focus_parse (Focus *self, const Settings *attributes, GError **error)
{
  if (!syntax_check (&syntax, attributes, error))
    return FALSE;
  *self = (Focus){
    .part = g_intern_string (settings_get (attributes, "part")),
    .large = g_intern_string (settings_get (attributes, "large")),
    .selection = read_selection (attributes),
    .grain = grain_from_name (settings_get (attributes, "size")),
    .plot = g_intern_string (settings_get (attributes, "plot")),
    .curve = g_intern_string (settings_get (attributes, "curve")),
    .across = (int) settings_get_number (attributes, "across", 0),
    .up = (int) settings_get_number (attributes, "up", 0),
    .log_error = settings_is (attributes, "log", "on"),
    .table = g_intern_string (settings_get (attributes, "table")),
  };
  return TRUE;
}

static void
print_count (Settings *attributes, const char *name, int count)
{
  if (count > 0)
    settings_set_number (attributes, name, count);
}

void
focus_print (const Focus *self, Settings *attributes)
{
  const Selection *selection = &self->selection;

  settings_set (attributes, "part", self->part);
  settings_set (attributes, "large", self->large);
  /* A selected input of the network stands before the first layer, and has no words here. */
  if (selection->kind != SELECTED_NOTHING && selection->layer >= 0)
    {
      print_count (attributes, "layer", selection->layer + 1);
      print_count (attributes, "unit", selection->unit + 1);
      if (selection->kind == SELECTED_EDGE)
        {
          settings_set (attributes, "input", "bias");
          print_count (attributes, "input", selection->input + 1);
        }
    }
  print_count (attributes, "output", selection->output > 0 ? selection->output + 1 : 0);
  settings_set (attributes, "size", self->grain != 0 ? grain_name (self->grain) : NULL);
  settings_set (attributes, "plot", self->plot);
  settings_set (attributes, "curve", self->curve);
  print_count (attributes, "across", self->across);
  print_count (attributes, "up", self->up);
  settings_set (attributes, "log", self->log_error ? "on" : NULL);
  settings_set (attributes, "table", self->table);
}
