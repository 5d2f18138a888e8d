/* Seeded tables are written in each format and must come back bit for bit. */
#include "examples.h"
#include "packing.h"

#define N_TABLES 60
#define MOST_ROWS 40
#define MOST_INPUTS 6

/* How a format spells a table of numbers with a last column of labels. %s is a name, a number or a label. */
typedef struct
{
  const char *name;
  const char *opening, *heading, *last_heading; /* `opening` is given the counts of rows and inputs */
  const char *row_start, *number, *label;
  const char *gap; /* a missing number; NULL for a format of numbers alone */
  char decimal;
  Packer pack;
} Writer;

static const Writer writers[] = {
  { "csv", "", "%s,", "y\n", "", "%s,", "\"%s\"\n", "", '.' },
  { "excel-csv", "\xef\xbb\xbf", "%s;", "y\r\n", "", "%s;", "%s\r\n", "", ',' },
  { "quoted-csv", "", "\"%s\",", "y\n", "", "\"%s\",", "\"%s\"\n", "NA", ',' },
  { "tsv", "", "%s\t", "y\n", "", "%s\t", "%s\n", "NaN", '.' },
  { "blanks", "", "%s ", "y\n", "  ", "%s   ", "\"%s\"\n", "?", '.' },
  { "arff", "@relation r\n", "@attribute %s real\n", "@attribute y string\n@data\n", "", "%s,", "'%s'\n", "?", '.' },
  { "orange", "", "%s\t", "y\ncontinuous\n\n", "", "%s\t", "%s\n", "?", '.' },
  { "fann", "%d %d 1\n", "", "", "", "%s ", "\n%s\n", NULL, '.' },
  { "snns",
    "SNNS pattern definition file V3.2\nNo. of patterns : %d\nNo. of input units : %d\nNo. of output units : 1\n", "",
    "", "# A pattern\n", "%s\n", "%s\n", NULL, '.' },
  { "xlsx", "<row>", "<c t='str'><v>%s</v></c>", "<c t='str'><v>y</v></c></row>", "<row>", "<c><v>%s</v></c>",
    "<c t='inlineStr'><is><t>%s</t></is></c></row>", "", '.', pack_xlsx_rows },
  { "ods", "<table-row>", "<table-cell><p>%s</p></table-cell>", "<table-cell><p>y</p></table-cell></table-row>",
    "<table-row>", "<table-cell value='%s'/>", "<table-cell><p>%s</p></table-cell></table-row>", "", '.',
    pack_ods_rows },
};

typedef struct
{
  int n_rows, n_inputs;
  double numbers[MOST_ROWS][MOST_INPUTS];
  const char *labels[MOST_ROWS];
} Truth;

static double
draw_number (GRand *random)
{
  double value = g_rand_double_range (random, -1, 1);

  switch (g_rand_int_range (random, 0, 3))
    {
    case 0:
      return round (value * 1000);
    case 1:
      return round (value * 1e6) / 100;
    default:
      return value * pow (10, g_rand_int_range (random, -30, 30));
    }
}

static void
draw_table (Truth *truth, const Writer *writer, GRand *random)
{
  static const char *const words[] = { "yes", "žlutý kůň", "нет", "a, b", "=1+1" }, *const digits[] = { "0", "1" };

  truth->n_rows = g_rand_int_range (random, 4, MOST_ROWS + 1);
  truth->n_inputs = g_rand_int_range (random, 2, MOST_INPUTS + 1);
  for (int row = 0; row < truth->n_rows; row++)
    {
      for (int i = 0; i < truth->n_inputs; i++)
        truth->numbers[row][i] = writer->gap != NULL && g_rand_double (random) < 0.1 ? NAN : draw_number (random);
      truth->labels[row] =
          writer->gap != NULL ? words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))] : digits[row % 2];
    }
}

static GBytes *
write_table (const Truth *truth, const Writer *writer)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_printf (text, writer->opening, truth->n_rows, truth->n_inputs);
  for (int i = 0; i < truth->n_inputs; i++)
    g_string_append_printf (text, writer->heading, (char[]){ 'a' + i, '\0' });
  g_string_append (text, writer->last_heading);
  for (int row = 0; row < truth->n_rows; row++)
    {
      g_string_append (text, writer->row_start);
      for (int i = 0; i < truth->n_inputs; i++)
        {
          g_strdelimit (g_ascii_dtostr (number, sizeof number, truth->numbers[row][i]), ".", writer->decimal);
          g_string_append_printf (text, writer->number, isnan (truth->numbers[row][i]) ? writer->gap : number);
        }
      g_string_append_printf (text, writer->label, truth->labels[row]);
    }
  return writer->pack != NULL ? writer->pack (text->str, text->len) : g_bytes_new (text->str, text->len);
}

static void
assert_table (const Table *table, const Truth *truth)
{
  g_assert_cmpuint (table->n_rows, ==, truth->n_rows);
  g_assert_cmpuint (table->n_columns, ==, truth->n_inputs + 1);
  for (int row = 0; row < truth->n_rows; row++)
    {
      g_autofree char *label = column_cell_text (&table->columns[truth->n_inputs], row);

      g_assert_cmpstr (label, ==, truth->labels[row]);
      for (int i = 0; i < truth->n_inputs; i++)
        if (isnan (truth->numbers[row][i]))
          g_assert_true (column_is_missing (&table->columns[i], row));
        else
          g_assert_cmpfloat (table->columns[i].numbers[row], ==, truth->numbers[row][i]);
    }
}

static void
round_trip (gconstpointer writer)
{
  for (guint32 seed = 0; seed < N_TABLES; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GError) error = NULL;
      Truth truth;

      draw_table (&truth, writer, random);

      g_autoptr (GBytes) file = write_table (&truth, writer);
      g_autoptr (Table) table = table_read_bytes (file, "file", NULL, NULL, &error);
      g_assert_no_error (error);
      assert_table (table, &truth);

      g_autoptr (GString) saved = table_to_csv (table);
      g_autoptr (Table) reopened = table_of (saved->str, NULL);
      assert_table (reopened, &truth);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autofree char *path = g_strconcat ("/round-trip/", writers[i].name, NULL);

      g_test_add_data_func (path, &writers[i], round_trip);
    }
  return g_test_run ();
}
