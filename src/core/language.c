#include "core/language.h"

#include "core/system.h"

#include <glib/gi18n.h>
#include <locale.h>

void
language_init (void)
{
  const char *uninstalled = g_getenv ("CHALKNET_LOCALE_DIR");
  g_autofree char *installed = system_data_folder (LOCALE_DIR, "locale");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, uninstalled != NULL ? uninstalled : installed);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
