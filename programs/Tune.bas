REM >Tune
REM Greensleeves in three parts, each with its own ENVELOPE.
REM
REM ENVELOPE is the BBC Micro's way to shape a note. A real Archimedes
REM needs a module for it, so E switches to the plain voice and back.

MODE 137:OFF
ON ERROR PROCfinish
VOICES 4
FOR part%=1 TO 3:VOICE part%,"WaveSynth-Beep":STEREO part%,60*(2-part%):NEXT

REM After its number: the length of a step; three changes of pitch and the
REM steps for each; the attack, decay, sustain and release rates; and the
REM levels at which the attack and the decay end.
ENVELOPE 1,2, 0,1,-1, 6,1,1, 40,-2,0,-8, 126,112:REM pipe: swells, and wavers
ENVELOPE 2,1, 0,0,0, 0,0,0, 127,-2,-1,-2, 106,80:REM harp: plucked
ENVELOPE 3,3, 0,0,0, 0,0,0, 60,-1,-1,-6, 108,90:REM bass: dies slowly

REM Time is counted in semiquavers, and keys in semitones from the C below
REM middle C. key%(part,time) starts a note that lasts length%(part,time).
semiquaver%=15:ending%=192
DIM key%(3,ending%-1),length%(3,ending%-1),left%(47),black%(47)
PROCread_melody
PROCread_chords
PROCset_scene
shaped%=TRUE:bank%=1:played%=-3:TIME=0
REPEAT
  now=TIME/semiquaver%-12
  WHILE played%<INT now:played%+=1:PROCplay(FNwrap(played%)):ENDWHILE
  bank%=3-bank%:SYS "OS_Byte",112,bank%
  PROCdraw(now)
  WAIT:SYS "OS_Byte",113,bank%
  IF (INKEY(0) AND &DF)=ASC"E" THEN shaped%=NOT shaped%
UNTIL FALSE

REM Pitch 53 is middle C, and a semitone is 4. A duration is in twentieths
REM of a second, and stopping one short leaves time for the release.
DEF PROCplay(time%)
LOCAL part%,loudness%
FOR part%=1 TO 3
  IF shaped% THEN loudness%=part% ELSE loudness%=-16+2*part%
  IF length%(part%,time%) THEN SOUND part%,loudness%,5+4*key%(part%,time%),length%(part%,time%)*semiquaver%/5-1
NEXT
ENDPROC

DEF FNwrap(time%)=(time%+ending%) MOD ending%

REM A note is a letter and a length. A capital is an octave below a small
REM letter, and + makes it sharp.
DEF PROCread_melody
LOCAL time%,note$
WHILE time%<ending%
  READ note$
  key%(1,time%)=24+FNsemitone(note$):length%(1,time%)=VAL RIGHT$(note$)
  time%+=length%(1,time%)
ENDWHILE
ENDPROC
DATA c4,d2,e3,f1,e2,   d4,B2,G3,A1,B2, c4,A2,A3,G+1,A2,     B4,G+2,E4,A2
DATA c4,d2,e3,f1,e2,   d4,B2,G3,A1,B2, c3,B1,A2,G+3,F+1,G+2, A6,A6
DATA g6,g3,f+1,e2,     d4,B2,G3,A1,B2, c4,A2,A3,G+1,A2,     B4,G+2,E6
DATA g6,g3,f+1,e2,     d4,B2,G3,A1,B2, c3,B1,A2,G+3,F+1,G+2, A6,A4,A2

REM Two chords to the bar. The bass has the root, and the harp spreads it.
DEF PROCread_chords
LOCAL time%,chord$,root%,third%
FOR time%=0 TO ending%-1 STEP 6
  READ chord$
  root%=FNsemitone(chord$)
  IF RIGHT$(chord$)="m" THEN third%=3 ELSE third%=4
  key%(3,time%)=root%:length%(3,time%)=6
  key%(2,time%)=root%+7:key%(2,time%+2)=root%+12:key%(2,time%+4)=root%+12+third%
  length%(2,time%)=2:length%(2,time%+2)=2:length%(2,time%+4)=2
NEXT
ENDPROC
DATA Am,Am, G,G, F,F,   E,E, Am,Am, G,G, Am,E, Am,Am
DATA C,C,   G,G, Am,Am, E,E, C,C,   G,G, Am,E, Am,Am

DEF FNsemitone(note$)=INSTR("C D EF G A Bc d ef g a b",LEFT$(note$,1))-1-(MID$(note$,2,1)="+")

DEF PROCset_scene
LOCAL key%,whites%
COLOUR 0,17,17,51:COLOUR 1,255,187,51:COLOUR 2,85,221,153:COLOUR 3,102,153,255
COLOUR 4,34,34,85:COLOUR 5,0,0,0:COLOUR 6,153,153,187:COLOUR 7,255,255,238:COLOUR 8,170,34,51
FOR key%=0 TO 47
  black%(key%)=MID$("-#-#--#-#-#-",key% MOD 12+1,1)="#"
  IF black%(key%) THEN left%(key%)=8+44*whites% ELSE left%(key%)=24+44*whites%:whites%+=1
NEXT
FOR bank%=1 TO 2
  SYS "OS_Byte",112,bank%:CLS
  COLOUR 7:PRINT TAB(1,1);"Greensleeves";
  COLOUR 3:PRINT TAB(23,1);"Bass";:COLOUR 2:PRINT "  Harp";:COLOUR 1:PRINT "  Pipe"
  COLOUR 6:PRINT TAB(1,30);"E: envelopes are";TAB(30,30);"Esc quits"
  GCOL 8:RECTANGLE FILL 24,280,1227,7
NEXT
ENDPROC

REM The notes fall on to the keys that play them.
DEF PROCdraw(now)
LOCAL time%,part%,key%,length%,y%,lit%()
DIM lit%(47)
VDU 24,0;288;1279;927;:CLG
FOR time%=INT now-6 TO INT now+27
  y%=288+24*(time%-now)
  GCOL 4:IF time% MOD 12=0 THEN LINE 24,y%,1251,y%
  FOR part%=1 TO 3
    key%=key%(part%,FNwrap(time%)):length%=length%(part%,FNwrap(time%))
    IF length%>0 AND time%>=-2 THEN
      GCOL part%:RECTANGLE FILL left%(key%)+4+4*black%(key%),y%,28,24*length%-8
      IF time%<=now AND now<time%+length%-0.3 THEN lit%(key%)=part%
    ENDIF
  NEXT
NEXT
VDU 26
PROCkeys(lit%(),FALSE,7,104,39):PROCkeys(lit%(),TRUE,5,172,27)
COLOUR 7:IF shaped% THEN PRINT TAB(18,30);"on "; ELSE PRINT TAB(18,30);"off";
ENDPROC

DEF PROCkeys(lit%(),sharps%,colour%,bottom%,width%)
LOCAL key%
FOR key%=0 TO 47
  IF black%(key%)=sharps% THEN
    IF lit%(key%) THEN GCOL lit%(key%) ELSE GCOL colour%
    RECTANGLE FILL left%(key%),bottom%,width%,279-bottom%
  ENDIF
NEXT
ENDPROC

DEF PROCfinish
ON ERROR OFF
SOUND OFF:SOUND ON
FOR part%=1 TO 3:STEREO part%,0:NEXT
VOICES 1
SYS "OS_Byte",112,1:SYS "OS_Byte",113,1
VDU 26:ON
IF ERR=17 THEN QUIT
ERROR ERR,REPORT$+" (from line "+STR$ERL+")"
