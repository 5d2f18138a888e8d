#include "dataset/prepare/binding.h"

#include "core/number-text.h"
#include "dataset/sniff/cell.h"

static int
compare_values (const void *one, const void *other)
{
  double a = ((const NumberedCategory *) one)->value, b = ((const NumberedCategory *) other)->value;

  return (a > b) - (a < b);
}

static gboolean
category_value (const Column *column, const char *category, double *value)
{
  for (size_t i = 0; i < column->n_spellings; i++)
    if (g_str_equal (column->spellings[i].text, category))
      {
        *value = column->spellings[i].value;
        return TRUE;
      }
  return number_parse_typed (category, value);
}

static GArray *
number_categories (const Column *column, char **categories)
{
  GArray *numbered = g_array_new (FALSE, FALSE, sizeof (NumberedCategory));

  for (size_t i = 0; categories[i] != NULL; i++)
    {
      NumberedCategory category = { .index = (double) i };

      if (category_value (column, categories[i], &category.value))
        g_array_append_val (numbered, category);
    }
  g_array_sort (numbered, compare_values);
  return numbered;
}

double
binding_find_value (const Binding *self, double value)
{
  NumberedCategory key = { .value = value };
  const NumberedCategory *found =
      isnan (value) || self->by_value->len == 0
          ? NULL
          : bsearch (&key, self->by_value->data, self->by_value->len, sizeof key, compare_values);

  return found != NULL ? found->index : NAN;
}

/* A label is the category that is spelt like it, or else nearly so, or else has its value. */
static void
match_labels (Binding *self, char **categories)
{
  g_autoptr (GHashTable) exact = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (size_t i = 0; categories[i] != NULL; i++)
    {
      char *key = text_fold_loosely (categories[i]);

      g_hash_table_insert (exact, categories[i], GSIZE_TO_POINTER (i + 1));
      g_hash_table_insert (folded, key, GSIZE_TO_POINTER (g_hash_table_contains (folded, key) ? 0 : i + 1));
    }
  for (size_t i = 0; i < self->column->n_labels; i++)
    {
      const char *label = self->column->labels[i];
      g_autofree char *key = text_fold_loosely (label);
      size_t number = GPOINTER_TO_SIZE (g_hash_table_lookup (exact, label));
      double value;

      if (number == 0)
        number = GPOINTER_TO_SIZE (g_hash_table_lookup (folded, key));
      self->by_label[i] = number > 0                           ? (double) number - 1
                          : number_parse_typed (label, &value) ? binding_find_value (self, value)
                                                               : NAN;
    }
}

void
binding_init (Binding *self, const Column *column, char **categories)
{
  *self = (Binding){ .column = column };
  if (categories == NULL)
    return;
  self->by_value = number_categories (column, categories);
  if (column->type == COLUMN_TEXT)
    {
      self->by_label = g_new (double, column->n_labels);
      match_labels (self, categories);
    }
}

void
binding_clear (Binding *self)
{
  g_clear_pointer (&self->by_label, g_free);
  g_clear_pointer (&self->by_value, g_array_unref);
}
