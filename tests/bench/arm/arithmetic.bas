REM Arithmetic: a xorshift generator, a multiplication, a 64-bit sum and a conditional count.
DIM code% 255
FOR pass%=0 TO 2 STEP 2:P%=code%
[OPT pass%
MOV R2,#0:MOV R3,#0:MOV R4,#0
.loop
EOR R1,R1,R1,LSL #13:EOR R1,R1,R1,LSR #17:EOR R1,R1,R1,LSL #5
MUL R5,R1,R0
ADDS R2,R2,R5:ADC R3,R3,#0
CMP R1,R5:ADDGT R4,R4,#1
SUBS R0,R0,#1:BNE loop
EOR R0,R2,R3:ADD R0,R0,R4:MOV PC,R14
]
NEXT
A%=2000000:B%=1987
PRINT ~USR code%
PRINT ;A%*10;" instructions"
