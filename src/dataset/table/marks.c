#include "dataset/table/marks.h"

#include "core/number-text.h"

void
marks_add (char ***marks, const char *mark)
{
  size_t count = *marks != NULL ? g_strv_length (*marks) : 0;

  if (marks_have (*marks, mark, strlen (mark)))
    return;
  *marks = g_renew (char *, *marks, count + 2);
  (*marks)[count] = g_strdup (mark);
  (*marks)[count + 1] = NULL;
}

gboolean
marks_have (char *const *marks, const char *text, size_t length)
{
  for (; marks != NULL && *marks != NULL; marks++)
    if (strlen (*marks) == length && memcmp (*marks, text, length) == 0)
      return TRUE;
  return FALSE;
}

GArray *
marks_get_codes (char *const *marks)
{
  GArray *codes = g_array_new (FALSE, FALSE, sizeof (double));
  double code;

  for (; marks != NULL && *marks != NULL; marks++)
    if (number_parse (*marks, &code))
      g_array_append_val (codes, code);
  return codes;
}
