<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
<Bird type="BirdRed" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="ice" x="0.2376" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="1.1276" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="0.6826" y="-2.825" rotation="0" />
<Platform type="Platform" material="" x="0.7076" y="-0.758" rotation="0" scaleX="4.4019" scaleY="0.4688" />
<Block type="RectFat" material="stone" x="0.2376" y="-0.378" rotation="0" />
<Block type="RectFat" material="stone" x="1.1276" y="-0.378" rotation="0" />
<Block type="RectFat" material="stone" x="0.6826" y="0.067" rotation="0" />
<Platform type="Platform" material="" x="2.9949" y="-3.2869" rotation="45" scaleX="1.8831" scaleY="0.9416" />
<Platform type="Platform" material="" x="5.2714" y="-3.5" rotation="0" scaleX="6.4482" scaleY="2.6632" />
<Block type="RectTiny" material="ice" x="4.3664" y="-2.4178" rotation="90" />
<Block type="RectTiny" material="ice" x="4.3664" y="-1.9728" rotation="90" />
<Block type="RectTiny" material="ice" x="6.1264" y="-2.4178" rotation="90" />
<Block type="RectTiny" material="ice" x="6.1264" y="-1.9728" rotation="90" />
<Block type="RectBig" material="ice" x="5.2464" y="-1.6328" rotation="0" />
<Block type="RectFat" material="wood" x="4.4714" y="-1.0828" rotation="90" />
<Block type="RectFat" material="wood" x="6.0214" y="-1.0828" rotation="90" />
<Block type="RectBig" material="wood" x="5.2464" y="-0.5328" rotation="0" />
<Block type="RectTiny" material="stone" x="4.3664" y="-0.1928" rotation="90" />
<Block type="RectTiny" material="stone" x="4.3664" y="0.2522" rotation="90" />
<Block type="RectTiny" material="stone" x="6.1264" y="-0.1928" rotation="90" />
<Block type="RectTiny" material="stone" x="6.1264" y="0.2522" rotation="90" />
<Block type="RectBig" material="stone" x="5.2464" y="0.5922" rotation="0" />
<Block type="SquareHole" material="wood" x="5.2464" y="1.1372" rotation="0" />
<Pig type="BasicSmall" material="" x="0.6841" y="-2.387" rotation="0" />
<Pig type="BasicSmall" material="" x="5.2479" y="-1.2998" rotation="0" />
<Pig type="BasicSmall" material="" x="5.2479" y="-0.1998" rotation="0" />
<Pig type="BasicSmall" material="" x="0.6841" y="0.505" rotation="0" />
</GameObjects>
</Level>
