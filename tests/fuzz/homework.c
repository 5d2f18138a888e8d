/* Feeds the readers of assignments and of hand-ins. What they accept must be marked. */
#include "target.h"
#include "teach/homework/key.h"
#include "teach/homework/marking.h"

static void
mark (const Assignment *assignment, const HandIn *hand_in)
{
  MarkedRow *row = marked_row_new (NULL);

  marked_row_mark (row, assignment, hand_in);
  g_assert_true (row->student != NULL ? row->points <= row->out_of : row->note->len > 0);
  g_free (assignment_name_file (assignment, hand_in->student, HAND_IN_SUFFIX));
  marked_row_free (row);
}

static Assignment *
get_assignment (void)
{
  static const char text[] =
      "{\"format\": \"chalknet-assignment\", \"version\": 1, \"id\": \"a\", \"title\": \"\", \"numbers\": 1,"
      "\"algorithm\": \"madaline\", \"defaults\": 2, \"students\": [\"Eva\"], \"settings\": {}, \"variants\": [{"
      "\"inputs\": [[1, 1], [1, -1], [-1, 1], [-1, -1]], \"classes\": [-1, 1, 1, -1],"
      "\"weights\": [[[0.3, 0.2, -0.1], [-0.1, 0.25, -0.3]]], \"settings\": {}}]}";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return assignment_parse (bytes, "fixed", NULL);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL, other_error = NULL;
  g_autoptr (Assignment) assignment = assignment_parse (bytes, "fuzz", &error);
  g_autoptr (HandIn) hand_in = hand_in_parse (bytes, "fuzz", &other_error);

  g_assert_true ((assignment == NULL) != (error == NULL));
  g_assert_true ((hand_in == NULL) != (other_error == NULL));
  if (assignment != NULL)
    {
      G_GNUC_UNUSED g_autoptr (GString) key = key_print (assignment, "2", TRUE, NULL);

      hand_in = hand_in_new (assignment->id, "1");
    }
  else if (hand_in != NULL)
    assignment = get_assignment ();
  if (hand_in != NULL)
    mark (assignment, hand_in);
  return 0;
}
