#include "core/language.h"

#include <glib/gi18n.h>
#include <locale.h>

void
language_init (void)
{
  const char *uninstalled = g_getenv ("CHALKNET_LOCALE_DIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, uninstalled != NULL ? uninstalled : LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
