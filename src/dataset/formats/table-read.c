#include "core/files.h"
#include "dataset/formats/formats.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"

static const Parameter encoding_parameter = {
  .name = "encoding",
  .label = N_ ("Encoding"),
  .help = N_ ("How the file’s text is encoded, such as windows-1250. The default is UTF-8."),
  .type = PARAMETER_TEXT,
  .choices = (const ParameterChoice[]){ { "utf-8", N_ ("UTF-8") },
                                        { "windows-1250", N_ ("Windows-1250 (Czech)") },
                                        { "windows-1251", N_ ("Windows-1251 (Russian)") },
                                        { "windows-1252", N_ ("Windows-1252 (Western)") },
                                        { "utf-16", N_ ("UTF-16") },
                                        { "iso-8859-2", N_ ("ISO 8859-2 (Czech)") },
                                        { "koi8-r", N_ ("KOI8-R (Russian)") },
                                        { NULL } },
};

static const Parameter delimiter_parameter = {
  .name = "delimiter",
  .label = N_ ("Separator"),
  .help = N_ ("What stands between the cells: one character, or comma, semicolon, tab, bar, blanks or none."),
  .type = PARAMETER_TEXT,
  .choices = (const ParameterChoice[]){ { "comma", N_ ("Comma") },
                                        { "semicolon", N_ ("Semicolon") },
                                        { "tab", N_ ("Tab") },
                                        { "bar", N_ ("Vertical bar") },
                                        { "blanks", N_ ("Spaces") },
                                        { "none", N_ ("None") },
                                        { NULL } },
};

static const Parameter decimal_parameter = {
  .name = "decimal",
  .label = N_ ("Decimal mark"),
  .help = N_ ("The mark before the decimals. The other one may group thousands."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { ".", N_ ("Point") }, { ",", N_ ("Comma") }, { NULL } },
};

static const Parameter header_parameter = {
  .name = "header",
  .label = N_ ("Header"),
  .help = N_ ("Whether the first row names the columns."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "yes", N_ ("Yes") }, { "no", N_ ("No") }, { NULL } },
};

static const Parameter sheet_parameter = {
  .name = "sheet",
  .label = N_ ("Sheet"),
  .help = N_ ("A workbook’s sheet, by name or by position from 1. The default is the fullest."),
  .type = PARAMETER_TEXT,
};

static const Parameter labels_parameter = {
  .name = "labels",
  .label = N_ ("Letter case"),
  .help = N_ ("Whether labels that differ only in letter case are one, or every spelling is kept, NA too."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "merge", N_ ("Merge") }, { "exact", N_ ("Keep as typed") }, { NULL } },
};

static const Parameter keep_parameter = {
  .name = "keep",
  .label = N_ ("Rows to keep"),
  .help = N_ ("Rows that are not to be skipped, with commas between: titles, descriptions, totals or comments."),
  .type = PARAMETER_TEXT,
  .choices = (const ParameterChoice[]){ { "titles", N_ ("Titles") },
                                        { "descriptions", N_ ("Descriptions") },
                                        { "totals", N_ ("Totals") },
                                        { "comments", N_ ("Comments") },
                                        { NULL } },
};

static const Parameter hidden_cells_parameter = {
  .name = "hidden-cells",
  .label = N_ ("Hidden cells"),
  .help = N_ ("Whether a workbook’s hidden rows and columns are left out, as by default, or read."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "skip", N_ ("Leave out") }, { "read", N_ ("Read") }, { NULL } },
};

static const Parameter missing_parameter = {
  .name = "missing",
  .label = N_ ("Missing values"),
  .help =
      N_ ("More marks or codes of a missing value, with commas between; COLUMN=MARK is for one column. “none” takes "
          "every number as measured."),
  .type = PARAMETER_TEXT,
  .choices = (const ParameterChoice[]){ { "none", N_ ("Every number is measured") }, { NULL } },
};

static const Parameter numbers_parameter = {
  .name = "numbers",
  .label = N_ ("Columns of numbers"),
  .help = N_ ("Columns in which whatever is not a number is a missing value, by name or position."),
  .type = PARAMETER_TEXT,
};

static const Parameter categories_parameter = {
  .name = "categories",
  .label = N_ ("Columns of categories"),
  .help = N_ ("Columns whose cells are categories, even those that look like numbers, by name or position."),
  .type = PARAMETER_TEXT,
};

static const Parameter notation_parameter = {
  .name = "notation",
  .label = N_ ("Number notation"),
  .help =
      N_ ("Whether numbers may be written freely, as by default: as 3+, as 8:45, with a dash for a missing one, and "
          "with each column’s own decimal mark."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "free", N_ ("Free") }, { "strict", N_ ("Strict") }, { NULL } },
};

const Parameter *const reading_parameters[] = {
  &encoding_parameter,
  &delimiter_parameter,
  &decimal_parameter,
  &header_parameter,
  &keep_parameter,
  &sheet_parameter,
  &hidden_cells_parameter,
  &labels_parameter,
  &missing_parameter,
  &numbers_parameter,
  &categories_parameter,
  &notation_parameter,
  NULL,
};

static const struct
{
  gboolean (*recognise) (LineReader *lines);
  Table *(*read) (LineReader *lines, Reading *reading, GError **error);
} declaring_formats[] = {
  { arff_recognise, arff_read },
  { snns_recognise, snns_read },
  { fann_recognise, fann_read },
};

static Table *
read_lines (LineReader *lines, Reading *reading, GError **error)
{
  /* Whoever names a separator means delimited text. */
  for (size_t i = 0; i < G_N_ELEMENTS (declaring_formats) && settings_get (reading->settings, "delimiter") == NULL; i++)
    if (declaring_formats[i].recognise (lines))
      return declaring_formats[i].read (lines, reading, error);
  return delimited_read (lines, reading, error);
}

static Table *
read_text (GsfInput *input, Reading *reading, GError **error)
{
  g_autoptr (LineReader) lines = line_reader_new (input, reading, error);
  const char *encoding = settings_get (reading->settings, "encoding");
  Table *table = lines != NULL ? read_lines (lines, reading, error) : NULL;

  if (table != NULL)
    table->dialect.encoding = g_strdup (encoding != NULL ? encoding : "utf-8");
  return table;
}

/* What is often mistaken for a table, by how it starts. */
static const char *
find_other_kind (const char *start)
{
  static const char archive[] = N_ ("%s is compressed. Unpack it, and open the table inside.");
  static const char page[] = N_ ("%s is a web page or XML, not a table. Download the raw file, or save the table as "
                                 "CSV or xlsx.");
  static const char json[] = N_ ("%s is JSON, not a table. Save the data as CSV or xlsx.");
  static const char *const kinds[][2] = {
    { "\xd0\xcf\x11\xe0", N_ ("%s is an old Excel workbook (xls), or has a password. Save it as xlsx or CSV without "
                              "one.") },
    { "%PDF-",
      N_ ("%s is a PDF document, not a table. Copy the table into a spreadsheet, and save it as CSV or xlsx.") },
    { "\x1f\x8b", archive },
    { "\3757zXZ", archive },
    { "7z\xbc\xaf", archive },
    { "Rar!\x1a", archive },
    { "\x1f\x9d", archive },
    { "<!doctype", page },
    { "<html", page },
    { "<?xml", page },
    { "<table", page },
    { "{\"", json },
    { "[{", json },
    { "{\n", json },
    { "[\n", json },
    { "{\r", json },
    { "[\r", json },
  };

  start += strspn (start, " \r\n");
  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_ascii_strncasecmp (start, kinds[i][0], strlen (kinds[i][0])) == 0)
      return _ (kinds[i][1]);
  if (g_regex_match_simple ("^[-+.\\d]+( +\\d+:[-+.\\de]+){2} +\\d+:", start, G_REGEX_RAW, 0))
    return _ ("%s is in LIBSVM’s format of index:value pairs, not a table. Save the data as CSV or xlsx.");
  return NULL;
}

static Table *
read_any (GsfInput *input, Reading *reading, GError **error)
{
  char start[64] = "";

  gsf_input_read (input, MIN (sizeof start - 1, (size_t) gsf_input_size (input)), (guint8 *) start);
  if (g_str_has_prefix (start, "PK\3\4"))
    return workbook_read (input, reading, error);

  const char *refusal = find_other_kind (start);
  if (refusal != NULL)
    return fail (error, CHALKNET_ERROR_DATA, refusal, reading->name), NULL;
  return read_text (input, reading, error);
}

static gboolean
check_kept_rows (const Settings *settings, GError **error)
{
  g_auto (GStrv) items = g_strsplit (settings_get (settings, "keep") ?: "", ",", -1);
  Parameter one = keep_parameter;

  one.type = PARAMETER_CHOICE;
  for (char **item = items; *item != NULL; item++)
    if (!parameter_check (&one, g_strstrip (*item), error))
      return FALSE;
  return TRUE;
}

static Table *
read_input (GsfInput *input, Reading reading, GError **error)
{
  g_autoptr (GPtrArray) notes = reading.notes = notes_new ();

  if (!settings_check (reading.settings, reading_parameters, error) || !check_kept_rows (reading.settings, error))
    return NULL;
  if ((size_t) gsf_input_size (input) > MAX_FILE_BYTES)
    return fail_file_size (reading.name, error), NULL;
  if (gsf_input_size (input) == 0)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s is empty: it has no rows."), reading.name), NULL;

  Table *table = read_any (input, &reading, error);
  if (table != NULL)
    g_ptr_array_extend_and_steal (table->notes, g_steal_pointer (&notes));
  return table;
}

static Table *
read_bytes (GBytes *bytes, Reading reading, GError **error)
{
  size_t size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GsfInput) input = gsf_input_memory_new (size > 0 ? data : (const guint8 *) "", size, FALSE);

  return read_input (input, reading, error);
}

Table *
table_read_bytes (GBytes *bytes, const char *name, const Settings *settings, Progress *progress, GError **error)
{
  return read_bytes (bytes, (Reading){ .name = name, .settings = settings, .progress = progress }, error);
}

Table *
table_read_path (const char *path, const Pipeline *pipeline, const Settings *settings, Progress *progress,
                 GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  Reading reading = { .name = name, .settings = settings, .pipeline = pipeline, .progress = progress };
  g_autoptr (GsfInput) input = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? gsf_input_stdio_new (path, NULL) : NULL;

  if (input != NULL)
    return read_input (input, reading, error);

  /* A pipe cannot be read twice, so it is held in memory; of anything else, this tells what is wrong. */
  g_autoptr (GBytes) bytes = file_read (path, MAX_FILE_BYTES, error);
  return bytes != NULL ? read_bytes (bytes, reading, error) : NULL;
}

Table *
table_read_file (const char *path, const Settings *settings, Progress *progress, GError **error)
{
  return table_read_path (path, NULL, settings, progress, error);
}
