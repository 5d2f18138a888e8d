#include "app/shell/appearance.h"

#include "app/run/preferences.h"
#include "app/widgets/widgets.h"

static gboolean
theme_is (const char *name)
{
  g_autofree char *chosen = g_settings_get_string (preferences_get (), "theme");

  return g_str_equal (chosen, name);
}

static void
follow_style (Stage *stage)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  gboolean has_contrast = theme_is ("contrast") || adw_style_manager_get_high_contrast (style);
  GtkWidget *window = GTK_WIDGET (stage_get_window (stage));

  if (window == NULL)
    return;
  widget_set_css_class (window, "contrast", has_contrast);
  stage_get_view (stage)->theme = theme_for (adw_style_manager_get_dark (style), has_contrast);
  stage_view_changed (stage);
}

static void
apply_choice (Stage *stage)
{
  AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;

  if (theme_is ("light"))
    scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
  else if (theme_is ("dark"))
    scheme = ADW_COLOR_SCHEME_FORCE_DARK;
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), scheme);
  follow_style (stage);
}

static void
follow_decimals (Stage *stage)
{
  stage_get_view (stage)->decimals = g_settings_get_int (preferences_get (), "decimals");
  stage_view_changed (stage);
}

/* A menu that was opened can keep the actions alive, and these would go on reporting to a window that is gone. */
static void
remove_actions (GActionMap *window)
{
  g_action_map_remove_action (window, "theme");
  g_action_map_remove_action (window, "decimals");
}

void
appearance_install (GActionMap *window)
{
  g_autoptr (GAction) theme = g_settings_create_action (preferences_get (), "theme");
  g_autoptr (GAction) decimals = g_settings_create_action (preferences_get (), "decimals");

  g_action_map_add_action (window, theme);
  g_action_map_add_action (window, decimals);
  g_signal_connect (window, "unrealize", G_CALLBACK (remove_actions), NULL);
}

void
appearance_follow (Stage *stage)
{
  follow (preferences_get (), "changed::theme", apply_choice, stage);
  follow (adw_style_manager_get_default (), "notify::dark", follow_style, stage);
  follow (adw_style_manager_get_default (), "notify::high-contrast", follow_style, stage);
  follow (preferences_get (), "changed::decimals", follow_decimals, stage);
  apply_choice (stage);
  follow_decimals (stage);
}
