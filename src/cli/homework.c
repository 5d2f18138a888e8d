/* The commands assign, key and mark. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "teach/homework/class-marks.h"
#include "teach/homework/key.h"

#define MAX_LIST_BYTES (1 << 20)

static GStrv
read_class_list (const Invocation *invocation, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes =
      file_check_spares (invocation->output, path, error) ? file_read (path, MAX_LIST_BYTES, error) : NULL;
  g_autofree char *name = g_filename_display_name (path);
  size_t length;

  if (bytes == NULL)
    return NULL;

  const char *text = g_bytes_get_data (bytes, &length);
  if (!g_utf8_validate_len (text, length, NULL))
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s is not UTF-8 text. Save the class list in that encoding."), name),
           NULL;
  return students_parse (g_str_has_prefix (text, "\ufeff") ? g_utf8_next_char (text) : text, error);
}

static gboolean
run_assign (Invocation *invocation, GError **error)
{
  g_autofree char *title = NULL, *list = NULL;
  g_autoptr (Setup) setup = NULL;
  g_auto (GStrv) students = NULL;
  int n_numbers = 0;
  const GOptionEntry entries[] = {
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &title, N_ ("What the students see as its name"), "TEXT" },
    { "students", 0, 0, G_OPTION_ARG_FILENAME, &list, N_ ("The class list, with a name on each line"), "FILE" },
    { "variants", 0, 0, G_OPTION_ARG_INT, &n_numbers, N_ ("How many numbered variants the web page offers"), "N" },
    { NULL },
  };
  const Algorithm *algorithm;

  if (!invocation_parse (invocation, entries, error)
      || (algorithm = algorithm_find (settings_get (invocation->given, "algorithm"), error)) == NULL)
    return FALSE;
  if (!path_is_assignment (invocation->output ?: ""))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Name the assignment with -o, such as -o week.assignment."));
  if (n_numbers < 0 || n_numbers > MAX_STUDENTS)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("--variants takes a whole number from 1 to %d."), MAX_STUDENTS);
  if (settings_get (invocation->given, "weights") != NULL)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("An assignment draws its own first weights, so it takes no --weights."));
  if ((list != NULL && (students = read_class_list (invocation, list, error)) == NULL)
      || (invocation->operands[0] != NULL
          && (setup = invocation_load (invocation, invocation->operands[0], error)) == NULL))
    return FALSE;

  AssignmentOrder order = {
    { algorithm, setup != NULL ? setup->dataset : NULL, invocation->given }, title, students, n_numbers
  };
  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Making variants…"));
  g_autoptr (Assignment) assignment = assignment_make (&order, NULL, progress_bar_progress (bar), error);

  return assignment != NULL && assignment_save (assignment, invocation->output, error);
}

static gboolean
run_key (Invocation *invocation, GError **error)
{
  g_autofree char *student = NULL;
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "student", 0, 0, G_OPTION_ARG_FILENAME, &student, N_ ("The student’s name or number"), "TEXT" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error))
    return FALSE;
  if (student == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Say whose key you want with --student, such as --student 7."));

  g_autoptr (Assignment) assignment = assignment_load (invocation->operands[0], error);
  g_autoptr (GString) text = assignment != NULL ? key_print (assignment, student, as_json, error) : NULL;

  return text != NULL && terminal_write (text, error);
}

static gboolean
run_mark (Invocation *invocation, GError **error)
{
  g_autofree char *feedback = NULL;
  const GOptionEntry entries[] = {
    { "feedback", 0, 0, G_OPTION_ARG_FILENAME, &feedback, N_ ("Write a text file for each student into this folder"),
      "FOLDER" },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error))
    return FALSE;

  g_autoptr (Assignment) assignment = assignment_load (invocation->operands[0], error);
  g_autoptr (ClassMarks) marks =
      assignment != NULL ? class_marks_new (assignment, invocation->operands[1], NULL, error) : NULL;
  if (marks == NULL)
    return FALSE;

  g_autoptr (SheetWriter) sheet = invocation->output != NULL ? class_marks_open_sheet (invocation->output, error)
                                                             : sheet_writer_new_for_sink (terminal_sink, NULL);
  g_autofree char *summary = class_marks_summarise (marks);

  if (sheet == NULL || !class_marks_write (marks, sheet, error) || !terminal_flush (error))
    return FALSE;
  g_printerr ("%s\n", summary);
  return feedback == NULL || class_marks_save_feedback (marks, feedback, error);
}

const Command assign_command = {
  .name = "assign",
  .usage = "[DATA] --algorithm NAME [--seed N] [--students FILE] -o FILE.assignment",
  .summary = N_ ("Sets homework, with a variant for each student."),
  .max_operands = 1,
  .options = OPTIONS_ALL,
  .output_help = N_ ("Save the assignment in this file"),
  .run = run_assign,
};

const Command key_command = {
  .name = "key",
  .usage = "ASSIGNMENT --student TEXT [--json]",
  .summary = N_ ("Prints the answers to one student’s homework."),
  .min_operands = 1,
  .max_operands = 1,
  .run = run_key,
};

const Command mark_command = {
  .name = "mark",
  .usage = "ASSIGNMENT FOLDER [--feedback FOLDER] [-o FILE]",
  .summary = N_ ("Marks a folder of hand-ins, as CSV or a workbook."),
  .min_operands = 2,
  .max_operands = 2,
  .output_help = N_ ("Write to this file and not to standard output"),
  .run = run_mark,
};
