#include "render/panels/picture.h"
#include "cli/command.h"
#include "cli/option-values.h"
#include "cli/terminal.h"
#include "experiment/move.h"
#include "render/panels/painter.h"

#include <string.h>

typedef struct
{
  char *panel, *large, *plots, *step, *last, *grain, *size, *theme, *select, *pair, *decimals;
  gboolean log_error, presents, asks;
} Options;

static void
options_clear (Options *self)
{
  char *texts[] = { self->panel, self->large, self->plots,  self->step, self->last,    self->grain,
                    self->size,  self->theme, self->select, self->pair, self->decimals };

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
read_look (const Options *options, Picture *picture, View *view, GError **error)
{
  guint64 size[2] = { 1366, 768 }, decimals = 0;

  if (options->large != NULL && panel_from_name (options->large) == NO_PANEL)
    return refuse_value (error, "large", options->large, "network, plot, error, pseudocode, formula");
  picture->panel = panel_from_name (options->panel);
  if (picture->panel == PANEL_SLIDE && options->panel != NULL && strcmp (options->panel, "slide") != 0)
    return refuse_value (error, "panel", options->panel, "slide, network, plot, error, pseudocode, formula");
  if (options->size != NULL && read_counts (options->size, "xX", size, 2) != 2)
    return refuse_value (error, "size", options->size, "WIDTHxHEIGHT");
  if (options->decimals != NULL
      && !g_ascii_string_to_unsigned (options->decimals, 10, 1, MAX_DECIMALS, &decimals, NULL))
    return refuse_value (error, "decimals", options->decimals, "1, 2, …, " G_STRINGIFY (MAX_DECIMALS));
  view->decimals = (int) decimals;
  view->theme = options->theme != NULL ? theme_find (options->theme) : &theme_light;
  if (view->theme == NULL)
    return refuse_value (error, "theme", options->theme, "light, dark, contrast, contrast-dark");
  picture->width = (int) size[0];
  picture->height = (int) size[1];
  view->text_scale = picture_text_scale (picture, options->presents);
  view->asks = options->asks;
  return TRUE;
}

static gboolean
read_pair (const char *text, const Pipeline *pipeline, Focus *focus, GError **error)
{
  g_auto (GStrv) names = g_strsplit (text != NULL ? text : "", ",", 2);
  g_autoptr (GString) known = g_string_new (NULL);
  int *axes[] = { &focus->across, &focus->up };

  for (size_t column = 0; column < pipeline->n_columns; column++)
    {
      for (size_t axis = 0; axis < G_N_ELEMENTS (axes) && names[axis] != NULL; axis++)
        if (strcmp (names[axis], pipeline->columns[column].name) == 0)
          *axes[axis] = (int) column + 1;
      if (column < 20)
        g_string_append_printf (known, "%s%s", column > 0 ? ", " : "", pipeline->columns[column].name);
    }
  return text == NULL || (focus->across > 0 && focus->up > 0 && focus->across != focus->up)
         || refuse_value (error, "pair", text, known->str);
}

static gboolean
choose_plot (const char *name, const Snapshot *snapshot, View *view, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (Panel panel = PANEL_PLOT; panel <= PANEL_ERROR; panel++)
    {
      g_autoptr (GPtrArray) plots = plots_list (panel, snapshot, view);

      for (guint i = 0; i < plots->len; i++)
        {
          const Plot *plot = plots->pdata[i];

          if (strcmp (plot->name, name) == 0)
            {
              view->plots[panel] = plot->name;
              return TRUE;
            }
          g_string_append_printf (known, "%s%s", known->len > 0 ? ", " : "", plot->name);
        }
    }
  return refuse_value (error, "plot", name, known->str);
}

/* The window ignores a selection that the network lacks, but here it is a slip to report. */
static gboolean
check_selection (const char *text, const Snapshot *snapshot, Selection selection, GError **error)
{
  const Network *network = network_with_layers (snapshot->now->network);
  g_autoptr (GString) known = g_string_new (NULL);

  if (network == NULL || selection.kind == SELECTED_NOTHING)
    return TRUE;
  for (size_t i = 0; i < network->n_layers; i++)
    {
      const Layer *layer = &network->layers[i];

      g_string_append_printf (known, "%s%zu,1…%zu[,0…%zu]", i > 0 ? "; " : "", i + 1, layer->n_units, layer->n_inputs);
    }
  return network_has_selection (network, selection) || refuse_value (error, "select", text, known->str);
}

static gboolean
choose_plots (const Options *options, Experiment *experiment, Picture *picture, View *view, GError **error)
{
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
  g_auto (GStrv) names = g_strsplit (options->plots != NULL ? options->plots : "", ",", -1);

  if (!check_selection (options->select, snapshot, view->selection, error))
    return FALSE;
  for (size_t i = 0; names[i] != NULL; i++)
    if (!choose_plot (names[i], snapshot, view, error))
      return FALSE;
  /* Whoever asks for one plot need not know which panel holds it. */
  if ((picture->panel == PANEL_PLOT || picture->panel == PANEL_ERROR) && g_strv_length (names) == 1)
    picture->panel = view->plots[PANEL_PLOT] != NULL ? PANEL_PLOT : PANEL_ERROR;
  return TRUE;
}

/* To the end of step @step, counted from the start, where @experiment stands. */
static void
go_to_step (Experiment *experiment, guint64 step, Grain grain)
{
  if (step == POSITION_END)
    train_to_end (experiment);
  else if (step > 0)
    move_apply (&(Move){ MOVE_STEP, grain, step }, experiment, NULL, NULL);
}

static gboolean
save (const Picture *picture, Experiment *experiment, const Options *options, size_t n_pages, Grain grain,
      const char *path, GError **error)
{
  g_autoptr (Snapshot) snapshot = picture_snapshot (picture, experiment, NULL);
  g_autoptr (ProgressBar) bar = NULL;

  /* A step that was asked for is drawn whatever it shows: divergence is a lesson too. */
  if (options->step == NULL && options->last == NULL && snapshot_cursor (snapshot)->stop == STOP_DIVERGED)
    return refuse_divergence (snapshot, error);
  if (options->last == NULL)
    return picture_save (picture, snapshot, path, NULL, error);
  bar = progress_bar_new (_ ("Drawing"));
  return picture_save_steps (picture, snapshot, snapshot_cursor (snapshot)->position, POSITION_END, grain, n_pages,
                             path, progress_bar_progress (bar), error);
}

static gboolean
draw (const Invocation *invocation, const Options *options, GError **error)
{
  g_autoptr (View) view = view_new ();
  g_autoptr (Setup) setup = NULL;
  g_autoptr (Experiment) experiment = NULL;
  Picture picture = { .view = view };
  Focus focus = { .large = g_intern_string (options->large),
                  .grain = grain_from_name (options->grain ?: "phase"),
                  .log_error = options->log_error };
  guint64 first, last;

  if (invocation->output == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Name the picture with -o, such as -o slide.png."));
  if (focus.grain == 0)
    return refuse_value (error, "grain", options->grain, "neuron, phase, sample, epoch");
  if (!read_step ("step", options->step == NULL && options->last != NULL ? "0" : options->step, &first, error)
      || !read_step ("to", options->last, &last, error) || !read_look (options, &picture, view, error)
      || !read_selection (options->select, &focus.selection, error)
      || !picture_check (&picture, invocation->output, options->last != NULL, error))
    return FALSE;
  if (last < first)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("--to must not come before --step."));
  setup = invocation_load (invocation, invocation->operands[0], error);
  if (setup == NULL || !read_pair (options->pair, setup->dataset->pipeline, &focus, error))
    return FALSE;
  view_set_focus (view, &focus);
  experiment = experiment_new (setup, HISTORY_KEPT);
  go_to_step (experiment, first, focus.grain);
  return choose_plots (options, experiment, &picture, view, error)
         && save (&picture, experiment, options, last == POSITION_END ? 0 : last - first + 1, focus.grain,
                  invocation->output, error);
}

static gboolean
run (Invocation *invocation, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "panel", 0, 0, G_OPTION_ARG_FILENAME, &options.panel, N_ ("Draw one panel instead of the whole slide"),
      "network|plot|error|pseudocode|formula" },
    { "large", 0, 0, G_OPTION_ARG_FILENAME, &options.large, N_ ("Let this panel fill the slide, above the formula"),
      "network|plot|error|pseudocode|formula" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &options.plots, N_ ("Show these plots instead of the usual ones"),
      "NAME,…" },
    { "step", 0, 0, G_OPTION_ARG_FILENAME, &options.step, N_ ("Draw this step instead of the end"), "N|end" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &options.last, N_ ("Make a PDF with a page for each step up to this one"),
      "N|end" },
    { "grain", 0, 0, G_OPTION_ARG_FILENAME, &options.grain, N_ ("The size of a step"), "neuron|phase|sample|epoch" },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &options.size, N_ ("The size in pixels"), "1366x768" },
    { "theme", 0, 0, G_OPTION_ARG_FILENAME, &options.theme, N_ ("The colours"), "light|dark|contrast|contrast-dark" },
    { "select", 0, 0, G_OPTION_ARG_FILENAME, &options.select,
      N_ ("Select a neuron or one of its edges, counting from 1"), "LAYER,NEURON[,INPUT]" },
    { "pair", 0, 0, G_OPTION_ARG_FILENAME, &options.pair, N_ ("Put these two columns on the axes"), "NAME,NAME" },
    { "decimals", 0, 0, G_OPTION_ARG_FILENAME, &options.decimals,
      N_ ("Write weights and results with this many decimal places"), "N" },
    { "log", 0, 0, G_OPTION_ARG_NONE, &options.log_error, N_ ("Plot the error on a logarithmic axis") },
    { "present", 0, 0, G_OPTION_ARG_NONE, &options.presents, N_ ("Use large type, for a lecture hall") },
    { "ask", 0, 0, G_OPTION_ARG_NONE, &options.asks, N_ ("Hide the step's results behind question marks") },
    { NULL },
  };

  return invocation_parse (invocation, entries, error)
         && algorithm_find (settings_get (invocation->given, "algorithm"), error) != NULL
         && draw (invocation, &options, error);
}

const Command picture_command = {
  .name = "picture",
  .usage = "DATA --algorithm NAME -o FILE.png|svg|pdf",
  .summary = N_ ("Draws a step of a run, or a range of steps, for slides."),
  .min_operands = 1,
  .max_operands = 1,
  .options = OPTIONS_ALL,
  .output_help = N_ ("Save the picture in this file"),
  .run = run,
};
