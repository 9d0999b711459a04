<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="works" tilewidth="32" tileheight="32" tilecount="160" columns="16">
 <image source="works.svg" width="512" height="320"/>
 <tile id="128" type="wall"/>
 <tile id="129" type="wall"/>
 <tile id="130" type="wall"/>
 <tile id="131" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="132" type="wall"/>
 <tile id="133" type="wall"/>
 <tile id="134" type="wall"/>
 <tile id="135" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="136" type="wall"/>
 <tile id="137" type="wall"/>
 <tile id="138" type="wall"/>
 <tile id="139" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="140" type="wall"/>
 <tile id="141" type="wall"/>
 <tile id="142" type="wall"/>
 <tile id="143" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
</tileset>
