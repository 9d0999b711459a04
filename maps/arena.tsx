<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="arena" tilewidth="32" tileheight="32" tilecount="256" columns="16">
 <image source="arena.svg" width="512" height="512"/>
 <tile id="96" type="wall"/>
 <tile id="97" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="98" type="wall"/>
 <tile id="99" type="wall"/>
 <tile id="100" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffff5448"/>
  </properties>
 </tile>
 <tile id="101" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff4896ff"/>
  </properties>
 </tile>
 <tile id="102" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffffaa3c"/>
  </properties>
 </tile>
 <tile id="103" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff5ae2f0"/>
  </properties>
 </tile>
 <tile id="104" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff78f082"/>
  </properties>
 </tile>
 <tile id="105" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffc478ff"/>
  </properties>
 </tile>
 <tile id="106" type="glass"/>
 <tile id="107" type="glass">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="108" type="glass">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="10" width="32" height="12"/>
  </objectgroup>
 </tile>
 <tile id="109" type="wall"/>
 <tile id="113">
  <properties>
   <property name="glow" type="color" value="#ffb04410"/>
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="glow" type="color" value="#ff2c8ca0"/>
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="glow" type="color" value="#ff38a048"/>
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="glow" type="color" value="#ff7844b4"/>
  </properties>
 </tile>
 <tile id="128">
  <properties>
   <property name="glow" type="color" value="#ff802a24"/>
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="glow" type="color" value="#ff802a24"/>
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="glow" type="color" value="#ff802a24"/>
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="glow" type="color" value="#ff244b80"/>
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="glow" type="color" value="#ff244b80"/>
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="glow" type="color" value="#ff244b80"/>
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="glow" type="color" value="#ff80551e"/>
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="glow" type="color" value="#ff80551e"/>
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="glow" type="color" value="#ff80551e"/>
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="glow" type="color" value="#ff2d7178"/>
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="glow" type="color" value="#ff2d7178"/>
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="glow" type="color" value="#ff2d7178"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="glow" type="color" value="#ff3c7841"/>
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="glow" type="color" value="#ff3c7841"/>
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="glow" type="color" value="#ff3c7841"/>
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="glow" type="color" value="#ff623c80"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="glow" type="color" value="#ff623c80"/>
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="glow" type="color" value="#ff623c80"/>
  </properties>
 </tile>
 <tile id="204" type="wall"/>
 <tile id="205" type="wall"/>
 <tile id="206" type="wall"/>
 <tile id="207" type="wall"/>
 <tile id="220" type="wall"/>
 <tile id="221" type="wall"/>
 <tile id="222" type="wall"/>
 <tile id="223" type="wall"/>
 <tile id="224" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffffaa3c"/>
  </properties>
 </tile>
 <tile id="225" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffffaa3c"/>
  </properties>
 </tile>
 <tile id="226" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff78f082"/>
  </properties>
 </tile>
 <tile id="227" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff78f082"/>
  </properties>
 </tile>
 <tile id="228" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff5ae2f0"/>
  </properties>
 </tile>
 <tile id="229" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff5ae2f0"/>
  </properties>
 </tile>
 <tile id="230" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffc478ff"/>
  </properties>
 </tile>
 <tile id="231" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffc478ff"/>
  </properties>
 </tile>
 <tile id="240" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffffaa3c"/>
  </properties>
 </tile>
 <tile id="241" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffffaa3c"/>
  </properties>
 </tile>
 <tile id="242" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff78f082"/>
  </properties>
 </tile>
 <tile id="243" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff78f082"/>
  </properties>
 </tile>
 <tile id="244" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff5ae2f0"/>
  </properties>
 </tile>
 <tile id="245" type="wall">
  <properties>
   <property name="glow" type="color" value="#ff5ae2f0"/>
  </properties>
 </tile>
 <tile id="246" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffc478ff"/>
  </properties>
 </tile>
 <tile id="247" type="wall">
  <properties>
   <property name="glow" type="color" value="#ffc478ff"/>
  </properties>
 </tile>
</tileset>
