#pragma once

/* Fills the built-in sets and the recent files into the menus of ui/menus.ui, and keeps the latter up to date. */
void data_menu_fill (void);
