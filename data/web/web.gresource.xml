<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chalknet/Chalknet/web">
    <file>homework.css</file>
    <file>homework.js</file>
    <file>page.css</file>
    <file>page.js</file>
  </gresource>
</gresources>
