#include "dataset/prepare/column-words.h"

#include "dataset/sniff/cell.h"

/* A longer name is a sentence. */
#define MAX_NAME_BYTES 100

/* Each list is in lower case, with a space on both sides of every word. */
static const struct
{
  Claim claim;
  gboolean means_classes;
  const char *words;
} claims[] = {
  { CLAIM_SURE, FALSE,
    " target targets dependent cíl cil cílová cilova závislá цель целевая целевой таргет зависимая " },
  { CLAIM_SURE, TRUE, " label labels štítek stitek метка " },
  { CLAIM_LIKELY, TRUE,
    " class classes diagnosis species survived survival churn attrition"
    " třída trida diagnóza diagnoza přežil prezil přežití"
    " класс диагноз выжил выжившие отток " },
  { CLAIM_LIKELY, FALSE, " y outcome response output výstup vystup odezva исход отклик выход " },
  { CLAIM_HINT, FALSE,
    " result status choice decision answer category type grade score mark quality rating price cost value sales profit "
    "salary"
    " yield passed pass admit admitted approved accepted default fraud died death disease spam success"
    " výsledek vysledek stav rozhodnutí kategorie typ druh známka znamka body kvalita cena hodnota tržby zisk mzda"
    " výnos prospěl"
    " результат итог статус решение ответ категория тип вид оценка балл качество цена стоимость значение продажи"
    " прибыль зарплата урожайность сдал " },
};

/* These add nothing to the word beside them: "class name", "target variable". */
static const char fillers[] = " name variable var code column is has the true actual proměnná promenna název"
                              " переменная признак класса ";
static const char arguments[] = " x t time step age čas cas krok věk х время шаг возраст ";
static const char calendar[] = " hour day weekday week month quarter year hodina den týden měsíc mesic čtvrtletí rok"
                               " час день неделя месяц квартал год ";
static const char outputs[] = " y target output out výstup vystup cíl у выход цель ";
static const char row_numbers[] = "|no|no.|№|#|index|unnamed: 0|č.|номер|№ п/п|obs|rownames|";

static gboolean
is_listed (const char *list, const char *word)
{
  size_t length = strlen (word);

  for (const char *at = list + 1; length > 0 && (at = strstr (at, word)) != NULL; at++)
    if (at[-1] == list[0] && at[length] == list[0])
      return TRUE;
  return FALSE;
}

/* "SalePrice" and "sale_price" are both two words. */
static char **
split_words (const char *name)
{
  g_autoptr (GString) spaced = g_string_new (NULL);
  gunichar before = ' ';

  for (const char *c = name; *c != '\0'; before = g_utf8_get_char (c), c = g_utf8_next_char (c))
    {
      if (g_unichar_islower (before) && g_unichar_isupper (g_utf8_get_char (c)))
        g_string_append_c (spaced, ' ');
      g_string_append_unichar (spaced, g_utf8_get_char (c));
    }
  return g_str_tokenize_and_fold (spaced->str, NULL, NULL);
}

static void
weigh_words (ColumnWords *self, char **words)
{
  gboolean has_other_word = FALSE;

  for (char **word = words; *word != NULL; word++)
    {
      size_t i = 0;

      while (i < G_N_ELEMENTS (claims) && !is_listed (claims[i].words, *word))
        i++;
      if (i == G_N_ELEMENTS (claims))
        has_other_word |= !is_listed (fillers, *word);
      else
        {
          self->claim_of_a_word = MAX (self->claim_of_a_word, claims[i].claim);
          self->means_classes |= claims[i].means_classes;
        }
    }
  self->claim = has_other_word ? CLAIM_NONE : self->claim_of_a_word;
  self->means_classes &= !has_other_word;
}

static char *
find_stem (char **words)
{
  g_autofree char *name = g_strjoinv ("", words);
  g_autoptr (GString) letters = g_string_new (NULL);

  for (const char *c = name; *c != '\0'; c++)
    if (!g_ascii_isdigit (*c))
      g_string_append_c (letters, *c);
  return letters->len > 0 && letters->len < strlen (name) ? g_strdup (letters->str) : NULL;
}

static ColumnWords
read_name (const char *name)
{
  g_auto (GStrv) words = split_words (name);
  ColumnWords self = { .stem = find_stem (words) };

  weigh_words (&self, words);
  self.is_calendar = words[0] != NULL && words[1] == NULL && is_listed (calendar, words[0]);
  self.is_argument =
      words[0] != NULL && (is_listed (arguments, self.stem ?: words[0]) || is_listed (calendar, words[0]));
  self.is_output = self.stem != NULL && is_listed (outputs, self.stem);
  return self;
}

static gboolean
is_letter (const Column *column, const char *letter)
{
  return g_ascii_strcasecmp (column->name, letter) == 0;
}

ColumnWords *
column_words_read (const Table *table)
{
  ColumnWords *self = g_new0 (ColumnWords, table->n_columns);
  gboolean has_x = FALSE;

  for (size_t i = 0; i < table->n_columns; i++)
    has_x |= is_letter (&table->columns[i], "x");
  for (size_t i = 0; i < table->n_columns && table->has_header; i++)
    {
      const Column *column = &table->columns[i];

      if (!column->is_unnamed && strlen (column->name) <= MAX_NAME_BYTES)
        self[i] = read_name (column->name);
      /* With an x and more beside it, y is a coordinate. */
      if (has_x && table->n_columns > 2 && is_letter (column, "y"))
        self[i].claim = CLAIM_NONE;
    }
  return self;
}

void
column_words_free (ColumnWords *self, size_t n_columns)
{
  for (size_t i = 0; i < n_columns; i++)
    g_free (self[i].stem);
  g_free (self);
}

gboolean
name_is_the_title (const Table *table, const Column *column)
{
  size_t length = strlen (column->name);

  if (strcspn (table->name, ".") != length)
    return FALSE;

  g_autofree char *stem = g_strndup (table->name, length), *title = text_fold (stem), *name = text_fold (column->name);
  return g_str_equal (title, name);
}

gboolean
name_means_identifier (const char *name)
{
  g_autofree char *folded = text_fold (name);
  size_t length = strlen (name);

  return g_str_equal (folded, "id") || g_str_has_suffix (folded, "_id") || g_str_has_suffix (folded, " id")
         || g_str_has_suffix (name, "Id")
         || (length > 2 && g_str_has_suffix (name, "ID") && g_ascii_islower (name[length - 3]));
}

gboolean
name_means_row_number (const Column *column)
{
  g_autofree char *folded = text_fold (column->name);

  return column->is_unnamed || is_listed (row_numbers, folded);
}
