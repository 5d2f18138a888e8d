#include "teach/share/web-page.h"

#include "core/files.h"
#include "core/thread.h"
#include "render/scene/scene-svg.h"
#include "web-resources.h"

#include <cJSON.h>
#include <string.h>

#define WEB_RESOURCES "/org/chalknet/Chalknet/web/"

/* Pictures are named after their contents, so that the file does not depend on the order in which threads end. */
#define NAME_LENGTH 12

/* The width that a phone's picture leaves beside its title for the button that enlarges it. */
#define ENLARGE_BUTTON 36

/* Whatever got into the page, the browser would fetch nothing. */
#define POLICY "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"

struct WebPage
{
  char *title;
  GString *styles, *scripts, *sections;

  Lock lock;          /* for the rest */
  GHashTable *pieces; /* each distinct line of SVG: most of a picture is as it was a step before */
  GTree *pictures;    /* a name to a GPtrArray of versions, each a GPtrArray of pieces */
  size_t picture_bytes;
};

void
html_append (GString *html, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (html, text);
}

static void
append_palette (GString *style, const Theme *theme)
{
  const struct
  {
    const char *name;
    Colour colour;
  } colours[] = {
    { "window", theme->window }, { "paper", theme->paper }, { "ink", theme->ink },
    { "muted", theme->muted },   { "grid", theme->grid },   { "accent", theme->positive },
    { "delta", theme->delta },   { "good", theme->good },   { "highlight", theme->highlight },
  };

  g_string_append (style, ":root {");
  for (size_t i = 0; i < G_N_ELEMENTS (colours); i++)
    {
      g_string_append_printf (style, " --%s: ", colours[i].name);
      svg_append_colour (style, colours[i].colour);
      g_string_append_c (style, ';');
    }
  g_string_append (style, " }\n");
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

WebPage *
web_page_new (const char *title)
{
  WebPage *self = g_new (WebPage, 1);

  *self = (WebPage){ g_strdup (title), g_string_new (NULL), g_string_new (NULL), g_string_new (NULL) };
  lock_init (&self->lock);
  self->pieces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->pictures = g_tree_new_full (compare_names, NULL, g_free, (GDestroyNotify) g_ptr_array_unref);
  append_palette (self->styles, &theme_light);
  g_string_append (self->styles, "@media (prefers-color-scheme: dark) {\n");
  append_palette (self->styles, &theme_dark);
  g_string_append (self->styles, "}\n");
  web_page_use (self, "page.css");
  web_page_use (self, "page.js");
  return self;
}

void
web_page_free (WebPage *self)
{
  g_free (self->title);
  g_string_free (self->styles, TRUE);
  g_string_free (self->scripts, TRUE);
  g_string_free (self->sections, TRUE);
  g_tree_unref (self->pictures);
  g_hash_table_unref (self->pieces);
  lock_clear (&self->lock);
  g_free (self);
}

void
web_page_use (WebPage *self, const char *name)
{
  g_autofree char *path = g_strconcat (WEB_RESOURCES, name, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (web_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  const char *text = g_bytes_get_data (bytes, NULL);

  if (g_str_has_suffix (name, ".css"))
    g_string_append (self->styles, text);
  else
    g_string_append_printf (self->scripts, "<script type='module'>\n%s</script>\n", text);
}

void
web_page_add_section (WebPage *self, const char *html)
{
  g_string_append_printf (self->sections, "%s<section>\n%s\n", self->sections->len > 0 ? "</section>\n" : "", html);
}

void
web_page_add_stop (WebPage *self, const char *status, const char *html)
{
  html_append (self->sections, "<template data-status='%s'>", status);
  g_string_append_printf (self->sections, "%s</template>\n", html);
}

static GPtrArray *
keep_pieces (WebPage *self, char *svg)
{
  GPtrArray *version = g_ptr_array_new ();

  for (char *line = svg, *end; line != NULL; line = end)
    {
      char *piece;

      if ((end = strchr (line, '\n')) != NULL)
        *end++ = '\0';
      if ((piece = g_hash_table_lookup (self->pieces, line)) == NULL)
        {
          g_hash_table_add (self->pieces, piece = g_strdup (line));
          self->picture_bytes += strlen (line) + strlen ("\"\",");
        }
      g_ptr_array_add (version, piece);
    }
  self->picture_bytes += version->len * strlen ("10000,");
  return version;
}

static const char *
keep_picture (WebPage *self, const char *name, GPtrArray *drawings)
{
  gpointer kept;

  lock_take (&self->lock);
  if (!g_tree_lookup_extended (self->pictures, name, &kept, NULL))
    {
      GPtrArray *versions = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

      for (guint i = 0; i < drawings->len; i++)
        g_ptr_array_add (versions, keep_pieces (self, drawings->pdata[i]));
      g_tree_insert (self->pictures, kept = g_strdup (name), versions);
    }
  lock_release (&self->lock);
  return kept;
}

/* The versions are light and dark for a phone, and then, if there are more, the same for a wide screen. */
const char *
web_page_add_picture (WebPage *self, const View *view, FigureSize size, SceneMaker make, gconstpointer data)
{
  g_autoptr (GPtrArray) drawings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  g_autofree char *name = NULL;
  View plain = *view;

  plain.text_scale = plain.zoom = 1;
  plain.device_scale = 0;
  for (int version = 0; version < (size.wide.x > 0 ? 4 : 2); version++)
    {
      Point sides = version < 2 ? size.narrow : size.wide;
      g_autoptr (Scene) scene = NULL;

      plain.corner_width = version < 2 && size.wide.x > 0 ? ENLARGE_BUTTON : 0;
      plain.theme = theme_for (version % 2, FALSE);
      scene = make (&plain, sides.x, sides.y, data);
      g_ptr_array_add (drawings, scene_to_svg (scene));
      g_checksum_update (checksum, drawings->pdata[version], -1);
    }
  name = g_strndup (g_checksum_get_string (checksum), NAME_LENGTH);
  return keep_picture (self, name, drawings);
}

size_t
web_page_get_size (WebPage *self)
{
  return self->styles->len + self->scripts->len + self->sections->len + self->picture_bytes;
}

/* A piece is written where it is first used, and later by its number in that order. */
static void
append_version (GString *json, const GPtrArray *version, GHashTable *numbers)
{
  for (guint i = 0; i < version->len; i++)
    {
      gpointer piece = version->pdata[i], number;

      g_string_append_c (json, i == 0 ? '[' : ',');
      if (g_hash_table_lookup_extended (numbers, piece, NULL, &number))
        g_string_append_printf (json, "%u", GPOINTER_TO_UINT (number));
      else
        {
          /* Text in SVG is escaped, so no piece can end the script element that holds it. */
          char *quoted = cJSON_PrintUnformatted (&(cJSON){ .type = cJSON_String, .valuestring = piece });

          g_string_append (json, quoted);
          cJSON_free (quoted);
          g_hash_table_insert (numbers, piece, GUINT_TO_POINTER (g_hash_table_size (numbers)));
        }
    }
  g_string_append_c (json, ']');
}

static void
append_pictures (const WebPage *self, GString *html)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);

  g_string_append (html, "<script type='application/json' id='pictures'>[");
  for (GTreeNode *node = g_tree_node_first (self->pictures); node != NULL; node = g_tree_node_next (node))
    {
      const GPtrArray *versions = g_tree_node_value (node);

      g_string_append_printf (html, "\n[\"%s\"", (const char *) g_tree_node_key (node));
      for (guint i = 0; i < versions->len; i++)
        append_version (g_string_append_c (html, ','), versions->pdata[i], numbers);
      g_string_append (html, g_tree_node_next (node) != NULL ? "]," : "]");
    }
  g_string_append (html, "]</script>\n");
}

static void
append_controls (GString *html)
{
  html_append (html,
               "<nav hidden><p id='status' aria-live='polite'></p><p id='count'></p>\n"
               "<button id='back' type='button'>%s</button>\n"
               "<input id='slider' type='range' min='1' aria-label='%s'>\n"
               "<button id='next' type='button' data-next='%s' data-answer='%s'></button></nav>\n",
               _ ("Back"), _ ("Step"), _ ("Next"), _ ("Show the answer"));
}

gboolean
web_page_save (const WebPage *self, const char *path, GError **error)
{
  g_autoptr (GString) html = g_string_new (NULL);

  html_append (html,
               "<!DOCTYPE html>\n<html lang='%s'>\n<head>\n<meta charset='utf-8'>\n"
               "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
               "<meta http-equiv='Content-Security-Policy' content=\"" POLICY "\">\n"
               "<meta name='generator' content='Chalknet " CHALKNET_VERSION "'>\n<title>%s</title>\n",
               /* Translators: the code of your language, such as "cs". Browsers choose a voice by it. */
               C_ ("language code", "en"), self->title);
  g_string_append_printf (html, "<style>\n%s</style>\n</head>\n<body>\n", self->styles->str);
  html_append (html, "<main>\n<h1>%s</h1>\n<noscript><p>%s</p></noscript>\n", self->title,
               _ ("This preview shows only the text. Open the file in a web browser to see the pictures."));
  g_string_append_len (html, self->sections->str, (gssize) self->sections->len);
  g_string_append (html, "</section>\n</main>\n");
  append_controls (html);
  append_pictures (self, html);
  g_string_append_printf (html, "%s</body>\n</html>\n", self->scripts->str);
  return file_replace (path, html->str, (gssize) html->len, error);
}
