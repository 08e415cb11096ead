<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdRed" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.102" y="-3.2145" rotation="45" scaleX="2.5234" scaleY="1.2617" />
<Platform type="Platform" material="" x="0.785" y="-3.5" rotation="0" scaleX="5.0046" scaleY="3.5686" />
<Block type="RectSmall" material="stone" x="-0.12" y="-1.918" rotation="90" />
<Block type="RectSmall" material="stone" x="1.64" y="-1.918" rotation="90" />
<Block type="RectBig" material="stone" x="0.76" y="-1.368" rotation="0" />
<Block type="RectTiny" material="wood" x="-0.12" y="-1.028" rotation="90" />
<Block type="RectTiny" material="wood" x="-0.12" y="-0.583" rotation="90" />
<Block type="RectTiny" material="wood" x="1.64" y="-1.028" rotation="90" />
<Block type="RectTiny" material="wood" x="1.64" y="-0.583" rotation="90" />
<Block type="RectBig" material="ice" x="0.76" y="-0.243" rotation="0" />
<Block type="RectTiny" material="wood" x="-0.035" y="0.097" rotation="90" />
<Block type="RectTiny" material="wood" x="1.555" y="0.097" rotation="90" />
<Platform type="Platform" material="" x="0.785" y="1.2394" rotation="0" scaleX="5.0046" scaleY="0.4688" />
<Block type="RectFat" material="wood" x="0.175" y="1.8294" rotation="90" />
<Block type="RectFat" material="wood" x="1.345" y="1.8294" rotation="90" />
<Block type="RectMedium" material="wood" x="0.76" y="2.3794" rotation="0" />
<Block type="RectFat" material="stone" x="0.175" y="2.9294" rotation="90" />
<Block type="RectFat" material="stone" x="1.345" y="2.9294" rotation="90" />
<Block type="RectMedium" material="stone" x="0.76" y="3.4794" rotation="0" />
<Block type="RectTiny" material="stone" x="0.155" y="3.8194" rotation="90" />
<Block type="RectTiny" material="stone" x="1.365" y="3.8194" rotation="90" />
<Platform type="Platform" material="" x="3.1226" y="-3.3515" rotation="45" scaleX="1.313" scaleY="0.6565" />
<Platform type="Platform" material="" x="5.2814" y="-3.5" rotation="0" scaleX="6.282" scaleY="1.8569" />
<Block type="RectMedium" material="ice" x="4.3764" y="-2.0508" rotation="90" />
<Block type="RectMedium" material="ice" x="6.1364" y="-2.0508" rotation="90" />
<Block type="RectBig" material="stone" x="5.2564" y="-1.0858" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.4814" y="-0.7458" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.4814" y="-0.3008" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.0314" y="-0.7458" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.0314" y="-0.3008" rotation="0" />
<Block type="RectBig" material="wood" x="5.2564" y="0.0392" rotation="0" />
<Block type="Circle" material="wood" x="5.2564" y="0.5392" rotation="0" />
<Pig type="BasicSmall" material="" x="5.2579" y="-2.6828" rotation="0" />
<Pig type="BasicSmall" material="" x="0.7615" y="0.09" rotation="0" />
<Pig type="BasicSmall" material="" x="0.7615" y="3.8124" rotation="0" />
</GameObjects>
</Level>
