<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.chalknet.Chalknet" path="/org/chalknet/Chalknet/">
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the files opened last, newest first</summary>
    </key>
    <key name="theme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
        <choice value="contrast"/>
      </choices>
      <default>"system"</default>
      <summary>The colours of the window and its panels</summary>
    </key>
    <key name="decimals" type="i">
      <range min="0" max="6"/>
      <default>0</default>
      <summary>The decimal places of weights and results, or 0 to choose them for each number</summary>
    </key>
    <key name="layout" type="(a{sd}as)">
      <default>({}, [])</default>
      <summary>The dividers that were moved, with their shares of the room, and the hidden panels</summary>
    </key>
  </schema>
</schemalist>
