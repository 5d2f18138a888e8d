#include "teach/share/publish.h"
#include "cli/command.h"
#include "cli/option-values.h"
#include "cli/terminal.h"
#include "experiment/demonstration.h"
#include "teach/homework/homework-page.h"

typedef struct
{
  char *step, *last, *grain, *every;
} RangeOptions;

static void
range_options_clear (RangeOptions *self)
{
  g_free (self->step);
  g_free (self->last);
  g_free (self->grain);
  g_free (self->every);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RangeOptions, range_options_clear)

static gboolean
has_range (const RangeOptions *options)
{
  return options->step != NULL || options->last != NULL || options->grain != NULL || options->every != NULL;
}

static gboolean
read_range (const RangeOptions *options, const Snapshot *saved, StepRange *range, GError **error)
{
  guint64 first = 0, last;

  *range = step_range_up_to (saved);
  if (!has_range (options))
    return TRUE;
  if ((range->grain = grain_from_name (options->grain ?: "phase")) == 0)
    return refuse_value (error, "grain", options->grain, "neuron, phase, sample, epoch");
  if (options->every != NULL && (read_counts (options->every, ",", &range->every, 1) != 1 || range->every == 0))
    return refuse_value (error, "every", options->every, "1, 2, 3, …");
  if (!read_step ("step", options->step ?: "0", &first, error) || !read_step ("to", options->last, &last, error))
    return FALSE;
  if (last < first)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("--to must not come before --step."));
  range->first = step_range_find (saved, 0, range->grain, first, NULL);
  if (options->last != NULL || range->first > range->last)
    range->last = last == POSITION_END ? POSITION_END : step_range_find (saved, 0, range->grain, last, NULL);
  return TRUE;
}

static gboolean
publish_demonstration (const char *source, const RangeOptions *options, const char *path, Progress *progress,
                       GError **error)
{
  g_auto (OnScreen) on_screen = { 0 };
  g_autoptr (Experiment) experiment = demonstration_open (source, &on_screen, progress, error);
  g_autoptr (Snapshot) saved = NULL;
  g_autoptr (View) view = view_new ();
  StepRange range;

  if (experiment == NULL)
    return FALSE;
  saved = experiment_snapshot (experiment, 0, NULL);
  view_set_focus (view, &on_screen.focus);
  for (guint i = 0; on_screen.pinned != NULL && i < on_screen.pinned->len; i++)
    view_pin (view, on_screen.pinned->pdata[i]);
  return read_range (options, saved, &range, error)
         && publish_steps (saved, view, &on_screen.focus, range, path, progress, error);
}

static gboolean
publish_assignment (const char *source, const char *path, Progress *progress, GError **error)
{
  g_autoptr (Assignment) assignment = publish_check_name (path, FALSE, error) ? assignment_load (source, error) : NULL;

  return assignment != NULL && homework_page_save (assignment, path, progress, error);
}

static gboolean
publish (const char *source, const RangeOptions *options, const char *path, GError **error)
{
  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Drawing"));
  g_autoptr (Lesson) lesson = NULL;

  if (g_str_has_suffix (source, DEMONSTRATION_SUFFIX))
    return publish_demonstration (source, options, path, progress_bar_progress (bar), error);
  if (has_range (options))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Only a demonstration takes a range of steps."));
  if (path_is_assignment (source))
    return publish_assignment (source, path, progress_bar_progress (bar), error);
  lesson = lesson_load (source, error);
  return lesson != NULL && publish_lesson (lesson, path, progress_bar_progress (bar), error);
}

static gboolean
run (Invocation *invocation, GError **error)
{
  g_auto (RangeOptions) options = { 0 };
  const GOptionEntry entries[] = {
    { "step", 0, 0, G_OPTION_ARG_FILENAME, &options.step, N_ ("Begin a demonstration at this step"), "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &options.last, N_ ("End at this step instead of the saved one"), "N|end" },
    { "grain", 0, 0, G_OPTION_ARG_FILENAME, &options.grain, N_ ("The size of a step"), "neuron|phase|sample|epoch" },
    { "every", 0, 0, G_OPTION_ARG_FILENAME, &options.every, N_ ("Show only one step in so many"), "N" },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error))
    return FALSE;
  if (invocation->output == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Name the page with -o, such as -o page.html."));
  return publish (invocation->operands[0], &options, invocation->output, error);
}

const Command publish_command = {
  .name = "publish",
  .usage = "FILE -o PAGE.html|pdf",
  .summary = N_ ("Makes a web page of a lesson, a demonstration or an assignment, or a PDF of a lesson."),
  .min_operands = 1,
  .max_operands = 1,
  .output_help = N_ ("Save the page in this file"),
  .run = run,
};
