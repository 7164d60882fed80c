#ifndef EVERY_SETTING_SHOW_H
#define EVERY_SETTING_SHOW_H

#define EVERY_SETTING_WIDTH 64
#define EVERY_SETTING_HEIGHT 32

/* The player's memory: static uint32_t memory[EVERY_SETTING_WORDS]; */
#define EVERY_SETTING_WORDS LIFELET_PACKED_WORDS(4647)

/* For lifelet_player_init: const lifelet_show show = EVERY_SETTING_SHOW; */
#define EVERY_SETTING_SHOW {EVERY_SETTING_TEXT, EVERY_SETTING_WIDTH, EVERY_SETTING_HEIGHT, LIFELET_DISPLAY_HUB75}

static const char EVERY_SETTING_TEXT[] =
    "lifelet show 2\n"
    "seed 7\n"
    "\n"
    "# Each start and each setting that is new in version 2.\n"
    "scene Text\n"
    "  text Zo\303\253\n"
    "  hold 1s\n"
    "  time 1s\n"
    "scene\n"
    "  text Hi\n"
    "  font capitals\n"
    "  rle 3o$3o$3o$3o!\n"
    "  hold 1s\n"
    "  transition fade 0.5s\n"
    "  time 1s\n"
    "scene\n"
    "  lettering rtl 3o2b2o$o4bo$3o2b2o!\n"
    "  hold 1s\n"
    "  transition dissolve 0.5s\n"
    "  time 1s\n"
    "scene\n"
    "  symmetry kaleidoscope\n"
    "  color inherit\n"
    "  palette #000000 #30123b #4686fb #1ae4b6 #a2fc3c #faba39 #e4460a #7a0403\n"
    "  dull 10%\n"
    "  blend on\n"
    "  fps 4\n"
    "  time 1s\n"
    "scene\n"
    "  rule HighLife\n"
    "  transition evolve 0.5s\n"
    "  time 1s\n"
    "scene\n"
    "  rle 3o$2bo$bo!\n"
    "  at 5,3\n"
    "  time 1s\n"
    "scene\n"
    "  rle 5.pFqRsBtKvMxQyLxOwBtUrB$3.LqDqMpSW3.FpOqJpJ$2.MqEqHpD7.OpVpLA$.DpTqUqCS8.MpRpH$.pBqTrNrDqIpI8.pApUM$EpUrQsVtQuQvTvXuMrTN4.QpVS$MqKsKtWvJwS2yOyNxDvItSrWpWIVpWR$SqSsRuDuMtXtMvDxRxDvHuEsOqSpLqGrMpH$TqTsSuBuCtDsFtNwJvWtXsLrApNPqBrEX$NqMsOuBvCvQwN2yOxJvNtUsDqRqBrQsSsApP$GqArXtKuTwN2yOxTwCuHsRrBpPpNrLsJrPqCE$.pHrErXsArTrKqB6.GpRpND$.JqGrAqDT8.QpVpA$2.XqMqBL8.2pMD$3.pHqMpPB6.pHpRN$4.TqPrCqJpI2.TpVpRL$6.NqCsDuLwOxAwBuTtHqV!\n"
    "  time 1s\n"
    "  rule lenia:R=13,T=10,m=0.15,s=0.015\n"
    "scene\n"
    "  rle rule = WireWorld .BA3C$C5.7CBAC$.5C!\n"
    "  time 1s\n"
    "scene\n"
    "  rule TABLE;Drift;3;+;3;KB\?o~o\?\?\?\?B~;\?\?\?\?\?\?\?\?\?\?\?\?\?\?\?\?\?\?\?@\?@\?@\?@\?@\?@\?@\?@\?@\?A\?A\?A\?A\?A\?A\?A\?A\?A\?\?\?\?\?\?\?\?\?@@@@@@@@@AAAAAAAAA.\n"
    "  rle AB$2.A!\n"
    "  time 1s\n"
    "scene\n"
    "  rule R5,C0,M1,S34..58,B34..45,NM\n"
    "  time 1s\n"
    "scene\n"
    "  rule R1/T3/C3/NM\n"
    "  time 1s\n";

#endif
