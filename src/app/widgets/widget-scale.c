#include "app/widgets/widget-scale.h"

#include "app/widgets/widgets.h"
#include "render/scene/items.h"
#include "render/scene/view.h"

#include <math.h>

/* Each change restyles the whole window, so the size moves in steps. */
#define PERCENT_STEP 10

static char *
describe_size (GtkWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));
  gboolean is_presenting = gtk_widget_has_css_class (GTK_WIDGET (window), "presenting");
  double scale = view_text_scale (gdk_surface_get_width (surface), gdk_surface_get_height (surface), is_presenting);

  if (is_presenting)
    return g_strdup_printf (".scaled { font-size: %dpx; }", (int) ceil (MAX (TEXT_SMALL * scale, TEXT_NORMAL)));
  return g_strdup_printf (".scaled { font-size: %d%%; }", (int) (100 * scale) / PERCENT_STEP * PERCENT_STEP);
}

static void
rescale (GtkWindow *window)
{
  static GtkCssProvider *provider;
  static char *rule;

  if (!gtk_widget_get_realized (GTK_WIDGET (window)))
    return;

  g_autofree char *wanted = describe_size (window);
  if (g_strcmp0 (wanted, rule) == 0)
    return;
  if (provider == NULL)
    {
      provider = gtk_css_provider_new ();
      gtk_style_context_add_provider_for_display (gtk_widget_get_display (GTK_WIDGET (window)),
                                                  GTK_STYLE_PROVIDER (provider),
                                                  GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
  gtk_css_provider_load_from_data (provider, wanted, -1);
  g_free (rule);
  rule = g_steal_pointer (&wanted);
}

void
widget_scale_follow (GtkWindow *window)
{
  follow (gtk_native_get_surface (GTK_NATIVE (window)), "notify::width", rescale, window);
  follow (gtk_native_get_surface (GTK_NATIVE (window)), "notify::height", rescale, window);
  follow (window, "notify::css-classes", rescale, window);
  rescale (window);
}
