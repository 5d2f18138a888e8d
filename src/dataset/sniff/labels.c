#include "dataset/sniff/labels.h"

#include "core/csv-text.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/marks.h"

/* A spelling with less than this share of its label's rows is a slip of the hand. */
#define RARE_SHARE 0.25

Note *
describe_bad_cell (const Reading *reading, size_t line, const Column *column, const char *cause)
{
  g_autofree char *name = excerpt (column->name, -1);

  /* Translators: a file, a line and a column of it, and a sentence on what is wrong there. */
  return note_new (_ ("%s, line %zu, column “%s”: %s"), reading->name, line, name, cause);
}

typedef struct
{
  SeenLabel *labels;
  size_t n_labels;
  guint32 *same_as; /* its own index, another's, or TABLE_NO_LABEL */
  Column *column;
  Reading *reading;
} Merging;

static void
merge (Merging *self, size_t index, size_t into)
{
  self->same_as[index] = into;
  self->labels[into].count += self->labels[index].count;
}

static void
offer_exact (Note *note)
{
  note_offer (note, _ ("Keep as typed"), "labels", "exact", NULL);
}

static void
drop_missing (Merging *self, gboolean exact)
{
  NameList dropped = { 0 };

  for (size_t i = 0; i < self->n_labels; i++)
    {
      const char *text = self->labels[i].text;
      gboolean is_plainly_missing =
          text[0] == '\0' || g_str_equal (text, "?") || marks_have (self->column->missing, text, strlen (text));

      if (is_plainly_missing || (!exact && text_means_missing (text, strlen (text), FALSE)))
        {
          self->same_as[i] = TABLE_NO_LABEL;
          if (!is_plainly_missing)
            name_list_add (&dropped, text);
        }
    }
  if (dropped.count > 0)
    offer_exact (notes_add (self->reading->notes, _ ("In column “%s”, %s is read as missing."), self->column->name,
                            dropped.text));
}

static void
merge_equal (Merging *self)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < self->n_labels; i++)
    {
      g_autofree char *typed = self->labels[i].text;
      Cell cell = cell_from_text (csv_unguard (typed), strlen (csv_unguard (typed)));

      self->labels[i].text = cell_dup_text (&cell);
      if (self->same_as[i] != i)
        continue;

      size_t first = GPOINTER_TO_SIZE (g_hash_table_lookup (firsts, self->labels[i].text));
      if (first > 0)
        merge (self, i, first - 1);
      else
        g_hash_table_insert (firsts, self->labels[i].text, GSIZE_TO_POINTER (i + 1));
    }
}

typedef struct
{
  size_t commonest, count;
} CaseGroup;

static void
ask_about_case (Merging *self, const SeenLabel *label, const SeenLabel *commonest)
{
  g_autofree char *one = excerpt (commonest->text, -1), *other = excerpt (label->text, -1);
  g_autofree char *cause = g_strdup_printf (_ ("“%s” and “%s” differ only in letter case, and both are common. Choose "
                                               "whether they are one label or two."),
                                            one, other);

  if (self->column->problem != NULL)
    return;
  self->column->problem = describe_bad_cell (self->reading, label->line, self->column, cause);
  note_offer (self->column->problem, _ ("Merge them"), "labels", "merge", NULL);
  offer_exact (self->column->problem);
}

/* Common spellings that @fold makes equal are a question when they differ in case, and else different labels. */
static void
merge_alike (Merging *self, char *(*fold) (const char *), NameList *merged)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree CaseGroup *storage = g_new0 (CaseGroup, self->n_labels);
  g_autofree CaseGroup **group_of = g_new0 (CaseGroup *, self->n_labels);
  gboolean by_case = fold == text_fold, always = by_case && settings_is (self->reading->settings, "labels", "merge");

  for (size_t i = 0; i < self->n_labels; i++)
    if (self->same_as[i] == i)
      {
        char *key = fold (self->labels[i].text);
        CaseGroup *group = g_hash_table_lookup (groups, key);

        group_of[i] = group = group != NULL ? group : &storage[i];
        if (group->count == 0 || self->labels[i].count > self->labels[group->commonest].count)
          group->commonest = i;
        group->count += self->labels[i].count;
        g_hash_table_insert (groups, key, group);
      }
  for (size_t i = 0; i < self->n_labels; i++)
    if (group_of[i] == NULL || group_of[i]->commonest == i)
      continue;
    else if (always || (double) self->labels[i].count < RARE_SHARE * (double) group_of[i]->count)
      {
        merge (self, i, group_of[i]->commonest);
        name_list_add (merged, self->labels[i].text);
      }
    else if (by_case)
      ask_about_case (self, &self->labels[i], &self->labels[group_of[i]->commonest]);
}

static void
merge_slips (Merging *self)
{
  NameList merged = { 0 };

  merge_alike (self, text_fold, &merged);
  merge_alike (self, text_fold_loosely, &merged);
  if (merged.count > 0)
    offer_exact (notes_add (self->reading->notes,
                            _ ("In column “%s”, these were merged with their commoner spellings: %s."),
                            self->column->name, merged.text));
}

static void
renumber (Merging *self, size_t n_rows)
{
  Column *column = self->column;
  g_autofree guint32 *codes = g_new (guint32, self->n_labels);

  column->labels = g_new0 (char *, self->n_labels + 1);
  for (size_t i = 0; i < self->n_labels; i++)
    if (self->same_as[i] == i)
      {
        codes[i] = column->n_labels;
        column->labels[column->n_labels++] = g_steal_pointer (&self->labels[i].text);
      }
  for (size_t row = 0; row < n_rows; row++)
    {
      guint32 index = column->codes[row];

      while (index != TABLE_NO_LABEL && self->same_as[index] != index)
        index = self->same_as[index];
      column->codes[row] = index == TABLE_NO_LABEL ? index : codes[index];
    }
}

void
labels_settle (GArray *labels, gboolean exact, Column *column, size_t n_rows, Reading *reading)
{
  g_autofree guint32 *same_as = g_new (guint32, labels->len);
  Merging self = { (SeenLabel *) labels->data, labels->len, same_as, column, reading };

  for (size_t i = 0; i < labels->len; i++)
    same_as[i] = i;
  drop_missing (&self, exact);
  /* With more labels than this the column can be neither an input nor the target. */
  if (labels->len <= 2 * MAX_CLASSES)
    {
      merge_equal (&self);
      if (!exact)
        merge_slips (&self);
    }
  renumber (&self, n_rows);
}
