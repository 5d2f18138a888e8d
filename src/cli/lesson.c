#include "cli/command.h"
#include "cli/terminal.h"
#include "teach/lecture.h"
#include "teach/lesson-claims.h"

static gboolean
run (Invocation *invocation, GError **error)
{
  g_autoptr (Lesson) lesson =
      invocation_parse (invocation, NULL, error) ? lesson_load (invocation->operands[0], error) : NULL;
  g_autoptr (GPtrArray) faults = g_ptr_array_new_with_free_func (g_free);
  size_t n_claims = 0;

  if (lesson == NULL)
    return FALSE;
  for (size_t page = 0; page < lesson->n_pages; page++)
    n_claims += lesson_check_page (lesson, page, faults);
  for (guint i = 0; i < faults->len; i++)
    {
      g_autofree char *line = terminal_escape (faults->pdata[i]);

      g_printerr ("%s\n", line);
    }
  if (faults->len > 0)
    return fail (error, CHALKNET_ERROR_DATA,
                 ngettext ("The lesson has %u fault.", "The lesson has %u faults.", faults->len), faults->len);
  if (lesson_is_lecture (lesson))
    g_print ("%s\n", _ ("Every page plays."));
  else
    g_print (
        ngettext ("Every page plays, and %zu claim holds.\n", "Every page plays, and %zu claims hold.\n", n_claims),
        n_claims);
  return TRUE;
}

const Command lesson_command = {
  .name = "lesson",
  .usage = "FILE.lesson",
  .summary = N_ ("Plays every page of a lesson and checks its claims."),
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
