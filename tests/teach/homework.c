#include "teach/homework/class-marks.h"
#include "teach/homework/hand-in.h"
#include "teach/homework/key.h"

#include <glib/gstdio.h>

static Assignment *
load_saved (const char *name)
{
  g_autofree char *file = g_strconcat (name, ASSIGNMENT_SUFFIX, NULL);
  g_autoptr (GError) error = NULL;
  Assignment *assignment = assignment_load (g_test_get_filename (G_TEST_DIST, "teach", "saved", file, NULL), &error);

  g_assert_no_error (error);
  return assignment;
}

static void
test_one_student (void)
{
  static const char *const same[][2] = {
    { "Žofie Nováková", " z\u030cofie\u00a0 NOVA\u0301KOVÁ\t" },
    { "Işık İnce", "IŞIK ince" },
    { "O’Neil–Strauß", "o'neil - STRAUSS" },
    { "Пётр", "\u200eПЕ\u0308ТР" },
    { "7", "００７" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (same); i++)
    {
      g_autofree char *one = student_key (same[i][0]), *other = student_key (same[i][1]);

      g_assert_cmpstr (one, ==, other);
    }

  g_autofree char *key = student_key ("Žák 02"), *file = student_file_name ("../a:b");
  g_assert_cmpstr (key, ==, "z\u030ca\u0301k02");
  g_assert_cmpstr (file, ==, "___a_b");
  g_assert_false (student_check (" \u200b", NULL));
  g_assert_false (student_check ("two\nlines", NULL));
  g_assert_null (students_parse ("Eva\tMalá\r\n\r\neva malá\n", NULL));
}

/* Saved files must keep their keys for ever: a teacher may mark with a later version than the class worked with. */
static void
test_saved_keys (gconstpointer name)
{
  g_autoptr (Assignment) assignment = load_saved (name);
  g_autofree char *file = g_strconcat (name, ".keys.json", NULL);
  g_autoptr (cJSON) keys = json_load (g_test_get_filename (G_TEST_DIST, "teach", "saved", file, NULL), NULL);
  const cJSON *student;

  g_assert_cmpint (cJSON_GetArraySize (keys), >, 2);
  cJSON_ArrayForEach (student, keys)
    {
      g_autoptr (GString) text = key_print (assignment, student->string, TRUE, NULL);
      g_autoptr (cJSON) key = cJSON_Parse (text->str);
      const cJSON *question;

      g_assert_cmpint (cJSON_GetArraySize (cJSON_GetObjectItem (key, "questions")), ==, cJSON_GetArraySize (student));
      cJSON_ArrayForEach (question, cJSON_GetObjectItem (key, "questions"))
        {
          const cJSON *answer = cJSON_GetObjectItem (question, "answer");
          const cJSON *saved =
              cJSON_GetObjectItemCaseSensitive (student, cJSON_GetObjectItem (question, "id")->valuestring);

          g_assert_nonnull (saved);
          g_assert_cmpstr (answer->valuestring, ==, saved->valuestring);
          g_assert_cmpfloat_with_epsilon (answer->valuedouble, saved->valuedouble, 1.01e-4);
        }
    }
}

static void
test_file_holds_the_exercise (gconstpointer algorithm)
{
  g_autoptr (Settings) options = settings_new_with ("seed", "5", NULL);
  AssignmentOrder order = { { algorithm, .options = options, .n_variants = 20 },
                            .students = (char *[]){ "Eva", "Jan", NULL } };
  g_autoptr (Assignment) assignment = assignment_make (&order, NULL, NULL, NULL);
  g_autoptr (Problem) made = problem_make (&order.exercise, 2, NULL, NULL);
  g_autoptr (Problem) read = assignment_get_problem (assignment, "EVA", NULL);

  g_assert_cmpuint (assignment->variants->len, ==, 20);
  g_assert_cmpuint (assignment_find_variant (assignment, "Jan"), ==, 1);
  g_assert_cmpuint (assignment_find_variant (assignment, "1"), ==, 2);
  g_assert_cmpuint (made->terms->len, ==, read->terms->len);
  for (int i = 0; i < (int) made->terms->len; i++)
    g_assert_cmpfloat (problem_term (made, i)->quantity.value, ==, problem_term (read, i)->quantity.value);
}

static char *hand_ins;

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) entries = g_dir_open (path, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);

      remove_tree (inner);
    }
  g_remove (path);
}

static char *
in_folder (const char *name)
{
  char *path = g_build_filename (hand_ins, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  return path;
}

static void
put (const char *name, const char *id, const char *student, const char *more)
{
  g_autofree char *path = in_folder (name);
  g_autofree char *text = g_strdup_printf (
      "{\"format\": \"chalknet-answers\", \"version\": 1, \"assignment\": \"%s\", \"student\": \"%s\", %s}", id,
      student, more);

  g_file_set_contents (path, text, -1, NULL);
}

static const MarkedRow *
find_row (const ClassMarks *marks, const char *file)
{
  for (guint i = 0; i < marks->rows->len; i++)
    if (g_strcmp0 (((MarkedRow *) marks->rows->pdata[i])->file, file) == 0)
      return marks->rows->pdata[i];
  g_assert_not_reached ();
}

static gboolean
collect (const GString *text, gpointer all, GError **error)
{
  return g_string_append (all, text->str) != NULL;
}

/* In by-hand.assignment, y = 0.1 + 0.2 · 1 − 0.3 · 2 = −0.3 and t = 1. Without the bias, y = −0.4 and e = 1.4. */
static void
test_marking (void)
{
  hand_ins = g_dir_make_tmp (NULL, NULL);

  g_autoptr (Assignment) assignment = load_saved ("by-hand");
  g_autofree char *broken = in_folder ("broken.answers"), *feedback = in_folder ("feedback");
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autoptr (SheetWriter) sheet = sheet_writer_new_for_sink (collect, csv);

  put ("a.answers", "hand", "eva",
       "\"saved\": \"2027-01-02T10:00:00Z\", \"answers\": {\"1.y\": \"−0,3\", \"1.e\": 1.3}");
  put ("b.answers", "hand", "EVA", "\"saved\": \"2027-01-01T10:00:00Z\", \"answers\": {\"1.y\": \"-0.4\"}");
  put ("Jan/x.answers.txt", "hand", "Jan", "\"points\": 99, \"answers\": {\"1.y\": \"-0.4\", \"1.e\": \"1.4\"}");
  put ("formula.answers", "hand", "=1+1", "\"answers\": {\"1.y\": \"about 1\"}");
  put ("zeros.answers", "hand", "Zed",
       "\"answers\": {\"1.y\": \"0\", \"1.e\": \"0\", \"1.w1\": \"0\", \"1.w2\": \"0\", \"1.b\": \"0\", \"2.y\": "
       "\"0\"}");
  put ("foreign.answers", "other", "Olga", "\"answers\": {}");
  g_file_set_contents (broken, "{", -1, NULL);

  g_autoptr (ClassMarks) marks = class_marks_new (assignment, hand_ins, NULL, NULL);
  const MarkedRow *jan = find_row (marks, "Jan/x.answers.txt");

  g_assert_cmpfloat (find_row (marks, "a.answers")->points, ==, 2);
  g_assert_true (find_row (marks, "a.answers")->counts && !find_row (marks, "b.answers")->counts);
  g_assert_nonnull (strstr (find_row (marks, "b.answers")->note->str, "Repeated"));
  g_assert_cmpfloat (marked_row_get_points (jan, "1.y"), ==, 0);
  g_assert_cmpfloat (marked_row_get_points (jan, "1.e"), ==, 1);
  g_assert_cmpfloat (jan->points, ==, 1);
  g_assert_cmpfloat (find_row (marks, "zeros.answers")->points, ==, 0);
  g_assert_nonnull (strstr (jan->feedback->str, "The bias is missing."));
  g_assert_cmpstr (g_array_index (marks->slips, SlipCount, 0).slip->id, ==, "no-bias");
  g_assert_cmpuint (g_array_index (marks->slips, SlipCount, 0).n_students, ==, 1);
  g_assert_cmpstr (find_row (marks, NULL)->student, ==, "Olga");
  g_assert_nonnull (strstr (find_row (marks, "foreign.answers")->note->str, "another assignment"));
  g_assert_cmpuint (marks->n_unmarked, ==, 2);

  g_assert_true (class_marks_write (marks, sheet, NULL));
  g_assert_true (g_str_has_prefix (csv->str, "student,file,points,out_of,note,1.y,1.e,"));
  g_assert_nonnull (strstr (csv->str, "\n'=1+1,formula.answers,0,"));
  g_assert_nonnull (strstr (csv->str, "\n,broken.answers,,,\"broken.answers, line 1"));

  g_assert_true (class_marks_save_feedback (marks, feedback, NULL));
  g_autoptr (ClassMarks) again = class_marks_new (assignment, hand_ins, NULL, NULL);
  g_assert_cmpuint (again->rows->len, ==, marks->rows->len);
  remove_tree (hand_ins);
  g_free (hand_ins);
}

int
main (int argc, char **argv)
{
  static const char *const saved[] = { "perceptron", "adaline",  "madaline", "backprop",
                                       "gmdh",       "hopfield", "hamming",  "tracing" };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/homework/spellings-are-one-student", test_one_student);
  g_test_add_func ("/homework/marking", test_marking);
  for (size_t i = 0; i < G_N_ELEMENTS (saved); i++)
    {
      g_autofree char *keys = g_strconcat ("/homework/saved-keys/", saved[i], NULL);
      g_autofree char *holds = g_strconcat ("/homework/file-holds-the-exercise/", saved[i], NULL);

      g_test_add_data_func (keys, saved[i], test_saved_keys);
      g_test_add_data_func (holds, algorithm_find (saved[i], NULL), test_file_holds_the_exercise);
    }
  return g_test_run ();
}
