#include "dataset/sniff/cell.h"
#include "examples.h"

static const Example numbers[] = {
  { "signs-and-exponents", "a,b\n−1.5,+2\n1e-3,2.5E+2\n.5,3.", "a,b\n-1.5,2\n0.001,250\n0.5,3" },
  { "percent", "a;b\n5%;1\n12,5 %;2", "a,b\n0.05,1\n0.125,2" },
  { "decimal-comma", "a;b\n1,5;2\n3;4,25", "a,b\n1.5,2\n3,4.25" },
  { "quoted-decimal-comma", "a,b\n\"1,5\",2\n3,\"4,25\"", "a,b\n1.5,2\n3,4.25" },
  { "spaces-group", "a;b\n1 234,5;1\u00a0000\n12\u202f345;2", "a,b\n1234.5,1000\n12345,2" },
  { "points-group", "a;b\n1.234,5;1.000\n2;3", "a,b\n1234.5,1000\n2,3" },
  { "commas-group", "a,b\n\"1,234.5\",\"1,000,000\"\n2,3", "a,b\n1234.5,1000000\n2,3" },
  { "tie-is-decimal", "a;b\n1,234;1\n5,678;2", "a,b\n1.234,1\n5.678,2", "“1,234” is read as a decimal mark" },
  { "tie-among-commas-groups", "a,b\n\"1,234\",1\n5,2", "a,b\n1234,1\n5,2", "grouping thousands" },
  { "chosen-mark", "a;b\n1,234;1\n5;2", "a,b\n1234,1\n5,2", NULL, "decimal=." },
  { "both-marks", "a;b\n1,5;1\n2,5;2\n3.5;3", "a,b\n1.5,1\n2.5,2\n,3", "line 4, column “a”: “3.5” has another" },
  { "dollars", "a,b\n\"$1,200.50\",-$5\n$3,$-6", "a,b\n1200.5,-5\n3,-6" },
  { "crowns-and-roubles", "a;b\n1 200 Kč;2,50 ₽\n-3 Kč;4 руб.", "a,b\n1200,2.5\n-3,4" },
  { "accounting-negatives", "a,b\n(1.5),1\n(2),2\n3,3", "a,b\n,1\n,2\n3,3", "write the minus sign first" },
  { "missing", "a,b\n1,\n2,?\n3,na\n4,N/A\n5,nan\n6,NULL\n7,#N/A\n8,#Н/Д\n9,1",
    "a,b\n1,\n2,\n3,\n4,\n5,\n6,\n7,\n8,\n9,1" },
  { "one-word", "a,b\n1,2\nabout 7,3\n4,5", "a,b\n1,2\n,3\n4,5",
    "file, line 3, column “a”: “about 7” is not a number" },
  { "infinity", "a,b\n1,2\n1e999,3\n4,5", "a,b\n1,2\n,3\n4,5", "“1e999” is not a number" },
  { "many-words", "a,b\n1,2\n2,3\nfew,4\nmany,5", "a:text,b\n1,2\n2,3\nfew,4\nmany,5", "words like “few” on line 4" },
  { NULL },
};

static const Example free_notation[] = {
  { "mark-by-column", "a;b\n1,5;2.25\n2,5;3.5\n4,5;7", "a,b\n1.5,2.25\n2.5,3.5\n4.5,7",
    "in “b” are written with a decimal point" },
  { "three-decimals-beside-commas", "a,b\n\"1,5\",2.250\n\"2,5\",3.125", "a,b\n1.5,2.25\n2.5,3.125", "decimal point" },
  { "tie-in-a-mixed-file", "a;b;c\n1,5;2.5;1.234\n2,5;3;5.678", "a,b,c\n1.5,2.5,1.234\n2.5,3,5.678",
    "“1.234” is read as a decimal mark" },
  { "one-slip-is-no-mark", "a;b\n1.234;0.5\n5.678;0.5\n2,5;1", "a,b\n1.234,0.5\n5.678,0.5\n,1", "“2,5” has another" },
  { "open-end", "a,b\n0,1\n3+,2\n2,3\n3+,4", "a,b\n0,1\n3,2\n2,3\n3,4", "[Treat as categories: --categories a]" },
  { "bounds", "a;b\n<1;<0,5\n1;0,7\n>20;≥2\n<=4;1", "a,b\n0,0.4\n1,0.7\n21,2\n4,1", "“<1”" },
  { "grades-are-labels", "a,b\n1,1\n2+,2\n3,3\n2,4", "a:text,b\n1,1\n2+,2\n3,3\n2,4", "words like “2+”" },
  { "a-bound-beside-its-number", "a,b\n1,1\n2,2\n2+,3", "a:text,b\n1,1\n2,2\n2+,3", "words like “2+”" },
  { "bounds-alone-are-labels", "a,b\n<50,1\n>=50,2", "a:text,b\n<50,1\n>=50,2" },
  { "times", "a,b\n8:45,1\n12:30 AM,2\n1:15:00 pm,3\n0:00:36,4", "a,b\n8.75,1\n0.5,2\n13.25,3\n0.01,4", "hours" },
  { "durations", "a;b\n36:30;1\n-0:15;2\nPT1H30M;3\n1:30,0;4", "a,b\n36.5,1\n-0.25,2\n1.5,3\n0.025,4", "hours" },
  { "days-and-hours", "a;b\n2 days 01:30:00;1\n1 day, 0:15:00;2", "a,b\n49.5,1\n24.25,2", "hours" },
  { "minutes-or-hours", "a,b\n1:30:00,1\n59:30,2\n2:00:00,3", "a,b\n1.5,1\n59.5,2\n2,3", "could be hours or minutes" },
  { "a-time-among-numbers", "a,b\n5,1\n1:30,2\n7,3", "a,b\n5,1\n1.5,2\n7,3", "“1:30” is not a number" },
  { "strict", "a,b,c\n8:45,3+,-\n9:00,4+,.", "a:date,b:text,c:text\n08:45:00,3+,-\n09:00:00,4+,.", NULL,
    "notation=strict" },
  { "a-word-offers-both", "a,b\n1,2\nfew,3\n4,5", "a,b\n1,2\n,3\n4,5",
    "[Treat as missing: --numbers a] [Treat as categories: --categories a]" },
  { "as-numbers", "a,b\n1,2\nfew,3\nmany,4\n2024-01-31,5", "a,b\n1,2\n,3\n,4\n,5", NULL, "numbers=a" },
  { "as-categories", "a,b\n1,2\nfew,3\n4,5", "a:text,b:text\n1,2\nfew,3\n4,5", NULL, "categories=A,2" },
  { "unknown-column", "a,b\n1,2", NULL, "no column “c”", "numbers=c" },
  { NULL },
};

static const Example dates[] = {
  { "iso", "d,a\n2024-01-31,1\n2024-02-01T10:30:00Z,2", "d:date,a\n2024-01-31,1\n2024-02-01 10:30:00,2" },
  { "dots", "d;a\n1. 2. 2024;1\n31.12.99;2", "d:date,a\n2024-02-01,1\n1999-12-31,2" },
  { "day-first", "d,a\n01/02/2024,1\n13/02/2024,2", "d:date,a\n2024-02-01,1\n2024-02-13,2" },
  { "month-first", "d;a\n01/02/2024;1\n01/13/2024;2", "d:date,a\n2024-01-02,1\n2024-01-13,2" },
  { "month-names", "d;a\nJan 5, 2024;1\n6. července 2024;2\n7 мая 2024 г.;3\n1949-01;4",
    "d:date,a\n2024-01-05,1\n2024-07-06,2\n2024-05-07,3\n1949-01-01,4" },
  { "serial", "date of sale,a\n45322,1\n45323,2", "date of sale:date,a\n2024-01-31,1\n2024-02-01,2", "are read as" },
  { "perhaps-serial", "sold,a\n45322,1\n45323,2", "sold,a\n45322,1\n45323,2", "may be a spreadsheet’s dates" },
  { "ranges-are-labels", "age,a\n10-19,1\n20-29,2", "age:text,a\n10-19,1\n20-29,2" },
  { NULL },
};

static const Example labels[] = {
  { "trimmed-and-composed", "a,c\n1, žena \n2,z\u030cena", "a,c:text\n1,žena\n2,žena" },
  { "rare-case-merges", "a,c\n1,yes\n2,Yes\n3,yes\n4,yes\n5,yes", "a,c:text\n1,yes\n2,yes\n3,yes\n4,yes\n5,yes",
    "“Yes”" },
  { "rare-slips-merge", "c\nno\nno.\nｎｏ\nno\nno\nno\nno\nno\nno", "c:text\nno\nno\nno\nno\nno\nno\nno\nno\nno",
    "“no.”" },
  { "common-full-stop-stays", "a,c\n1,no\n2,no.", "a,c:text\n1,no\n2,no." },
  { "common-cases-ask", "a,c\n1,AA\n2,Aa\n3,aa", "a,c:text\n1,AA\n2,Aa\n3,aa", "differ only in letter case" },
  { "merge", "a,c\n1,AA\n2,Aa\n3,aa", "a,c:text\n1,AA\n2,AA\n3,AA", "merged", "labels=merge" },
  { "exact", "a,c\n1,AA\n2,Aa\n3,NA\n4,null", "a,c:text\n1,AA\n2,Aa\n3,NA\n4,null", NULL, "labels=exact" },
  { "missing-in-its-own-case", "a,c\n1,Na\n2,NA\n3,K", "a,c:text\n1,Na\n2,\n3,K", "“NA” is read as missing" },
  { NULL },
};

static void
numbers_round_as_strtod_does (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 100000; i++)
    {
      char text[64], format[8];
      double value;

      g_snprintf (format, sizeof format, "%%.%d%c", g_rand_int_range (random, 0, 20), i % 2 ? 'f' : 'e');
      g_ascii_formatd (text, sizeof text, format,
                       g_rand_double_range (random, -1, 1) * pow (10, g_rand_int_range (random, -25, 16)));

      Cell cell = cell_from_text (text, strlen (text));
      g_assert_true (cell_kind_is_number (cell_read (&cell, (Notation){ .decimal = '.' }, &value)));
      g_assert_cmpfloat (value, ==, g_ascii_strtod (text, NULL));
    }
}

static void
late_cells_decide_too (void)
{
  g_autofree char *start = repeat_text ("a;b\n", "1,234;7\n", 30000);
  g_autofree char *marks = repeat_text (start, "1,234.5;word\n", 4000);
  g_autoptr (Table) table = table_of (marks, NULL);

  g_assert_cmpfloat (table->columns[0].numbers[0], ==, 1234);
  g_assert_cmpint (table->columns[1].type, ==, COLUMN_TEXT);
  g_assert_cmpstr (table->columns[1].labels[table->columns[1].codes[0]], ==, "7");
}

static void
a_tenth_of_words_makes_text (void)
{
  for (size_t n_numbers = 18; n_numbers <= 19; n_numbers++)
    {
      g_autofree char *text = repeat_text ("a,b\n1,few\n2,many\n", "@,@\n", n_numbers);
      g_autoptr (Table) table = table_of (text, NULL);

      g_assert_cmpint (table->columns[1].type, ==, n_numbers == 18 ? COLUMN_TEXT : COLUMN_NUMBER);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  examples_add ("/numbers", numbers, NULL);
  examples_add ("/free", free_notation, NULL);
  examples_add ("/dates", dates, NULL);
  examples_add ("/labels", labels, NULL);
  g_test_add_func ("/numbers/round-as-strtod-does", numbers_round_as_strtod_does);
  g_test_add_func ("/numbers/late-cells-decide-too", late_cells_decide_too);
  g_test_add_func ("/numbers/a-tenth-of-words-makes-text", a_tenth_of_words_makes_text);
  return g_test_run ();
}
