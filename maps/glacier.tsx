<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="glacier" tilewidth="32" tileheight="32" tilecount="160" columns="16">
 <image source="glacier.svg" width="512" height="320"/>
 <tile id="76" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="32,32 0,32 4.3,16 16,4.3 32,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="77" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 0,0 16,4.3 27.7,16 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="78" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff9a62e8"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="32,32 0,32 4.3,16 16,4.3 32,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="79" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff9a62e8"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 0,0 16,4.3 27.7,16 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="92" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="32,0 32,32 16,27.7 4.3,16 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="93" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 27.7,16 16,27.7 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="94" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff9a62e8"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="32,0 32,32 16,27.7 4.3,16 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="95" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff9a62e8"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 27.7,16 16,27.7 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="128" type="wall"/>
 <tile id="129" type="wall"/>
 <tile id="130" type="wall"/>
 <tile id="131" type="wall"/>
 <tile id="132" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="133" type="wall"/>
 <tile id="134" type="wall"/>
 <tile id="135" type="wall"/>
 <tile id="136" type="wall"/>
 <tile id="137" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="138" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffffcf7a"/>
  </properties>
 </tile>
 <tile id="139" type="wall"/>
 <tile id="140" type="wall"/>
</tileset>
