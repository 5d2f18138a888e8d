#include "teach/share/web-text.h"

#include "teach/share/stop-table.h"
#include "teach/share/web-page.h"

/* Each side of an equation is a block, so that a narrow screen breaks the line before an equals sign. */
static void
append_equation (GString *html, const FormulaLine *line)
{
  const char *sides[] = { line->name, line->symbols, line->numbers }, *sign = "";
  QuantityKind kind = line->shows.kind;

  g_string_append (html, "<p>");
  for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
    if (sides[i] != NULL)
      {
        html_append (html, "<span>%s%s</span> ", sign, sides[i]);
        sign = "= ";
      }
  if (line->result != NULL)
    html_append (html, "<span>%s<b class='%s'>%s</b></span> ", sign,
                 kind >= QUANTITY_WEIGHT  ? "weight"
                 : kind >= QUANTITY_ERROR ? "delta"
                                          : "value",
                 line->result);
  if (line->remark != NULL)
    html_append (html, "<small>%s</small>", line->remark);
  g_string_append (html, "</p>");
}

void
html_append_formula (GString *html, const Formula *formula)
{
  html_append (html, "<h3>%s</h3>", formula->title);
  for (guint i = 0; i < formula->lines->len; i++)
    append_equation (html, &g_array_index (formula->lines, FormulaLine, i));
}

void
html_append_code (GString *html, const GArray *code)
{
  html_append (html, "<h3>%s</h3>", _ ("Algorithm"));
  for (guint i = 0; i < code->len; i++)
    {
      const CodeLine *line = &g_array_index (code, CodeLine, i);

      g_string_append_printf (html, "<p style='--indent:%d'%s>", line->indent,
                              line->is_lit ? " aria-current='step'" : "");
      html_append (html, "%s</p>", line->text);
    }
}

static void
append_row (GString *html, const char *tag, char **cells)
{
  g_string_append (html, "<tr>");
  for (size_t i = 0; cells[i] != NULL; i++)
    html_append (html, "<%s>%s</%s>", tag, cells[i], tag);
  g_string_append (html, "</tr>");
}

void
html_append_table (GString *html, const char *table, const Snapshot *snapshot, const View *view)
{
  g_autoptr (GPtrArray) rows = stop_table_new (table, snapshot, view);

  if (rows->len == 0)
    return;
  g_string_append (html, "<div class='panel table' tabindex='0'><table>");
  for (guint i = 0; i < rows->len; i++)
    append_row (html, i == 0 ? "th" : "td", rows->pdata[i]);
  g_string_append (html, "</table></div>");
}

void
html_append_outcome (GString *html, const Snapshot *snapshot)
{
  g_autofree char *stop = explain_stop (snapshot, NULL);

  if (stop != NULL)
    html_append (html, "<div class='panel outcome'><p>%s</p></div>", stop);
}
