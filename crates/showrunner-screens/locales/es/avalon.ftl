### Avalon. Los nombres de sus roles están en avalon-errors.ftl.

command-avalon = avalon
    .description = Juega a Avalon en este canal
command-avalon-open = abrir
    .description = Abre una sala para 5 a 10 jugadores
command-avalon-status = estado
    .description = Mira la partida y a quién está esperando
command-avalon-role = rol
    .description = Mira tu rol, en privado
command-avalon-cancel = cancelar
    .description = Cancela la sala o la partida

avalon-opened = Tu sala está abierta. Elige allí los roles.
avalon-no-game = Este canal no tiene ninguna partida. Empieza una con { COMMAND("avalon open") }.
avalon-only-host = Solo { $host } o un anfitrión del servidor puede hacer eso.
avalon-lobby-title =
    ## Avalon
    Organiza { $host }
avalon-lobby-players = **Jugadores ({ $count }/{ $most }):** { $players }
avalon-lobby-waiting = { $missing ->
    [one] Falta { $missing } más. Con { $fewest }:
   *[other] Faltan { $missing } más. Con { $fewest }:
  }
avalon-lobby-started = La partida de esta sala ya empezó.
avalon-join = Unirse
avalon-leave = Salir
avalon-start = Empezar
avalon-call-off-question = ¿Cancelar esta partida para todos? Los roles seguirán ocultos.
avalon-call-off = Cancelar la partida
avalon-called-off = La partida queda cancelada.
avalon-called-off-notice = Esta partida de Avalon se canceló.
avalon-was-called-off = Esta partida se canceló. Empieza otra con { COMMAND("avalon open") }.

avalon-summary-roles = **Roles:** { $roles }
avalon-summary-options = **Con:** { $options }
avalon-menu-roles = Roles especiales
avalon-about-merlin = Del bien. Ve al mal y no debe dejarse descubrir
avalon-about-percival = Del bien. Ve a Merlín y a Morgana
avalon-about-morgana = Del mal. Se hace pasar por Merlín
avalon-about-mordred = Del mal. Merlín no lo ve
avalon-about-oberon = Del mal. Los suyos no lo conocen
avalon-about-chaos = Del mal. Nadie lo conoce
avalon-about-lunatic = Del mal. Debe jugar Fracaso. 7 jugadores o más
avalon-about-brute = Del mal. No puede jugar Fracaso en las misiones 4 y 5. 7 jugadores o más
avalon-one-oberon = Elige un solo Oberón, no los dos.
avalon-menu-intel = Información de Merlín
avalon-intel-standard = Normal
avalon-about-intel-standard = Merlín ve una sola lista de jugadores del mal
avalon-intel-decoy = Señuelo
avalon-about-intel-decoy = Un jugador del bien se suma a la lista de Merlín
avalon-intel-split = Información dividida
avalon-about-intel-split = Jugadores que seguro son del mal, y una pareja en la que uno lo es
avalon-intel-oberon = Información dividida con Oberón
avalon-about-intel-oberon = Oberón es el miembro del mal de la pareja
avalon-menu-rules = Reglas de la casa
avalon-rule-lady = Dama del Lago
avalon-about-lady = Tras las misiones 2, 3 y 4, un jugador descubre el bando de otro
avalon-rule-ring = Anillo del mal
avalon-about-ring = Cada jugador del mal ve solo a otro
avalon-rule-fifth = La quinta propuesta se aprueba
avalon-about-fifth = El quinto equipo de una misión sale sin votación

avalon-role-undelivered = { $who }, no se te pudo enviar tu rol. Míralo en privado con { COMMAND("avalon role") }.
avalon-your-role =
    ## Tu rol: { $role }
    { $side ->
        [good] Eres **del bien** en { $channel }.
       *[evil] Eres **del mal** en { $channel }.
      }
avalon-lunatic-duty = Debes jugar Fracaso en todas las misiones a las que vayas.
avalon-brute-duty = No puedes jugar Fracaso en las misiones 4 y 5.
avalon-assassin-duty = 🗡️ Si tres misiones tienen éxito, tendrás un intento para señalar a Merlín.
avalon-sees-nobody = No conoces más bando que el tuyo.
avalon-sees-evil =
    {""}**Estos jugadores son del mal**
    { $players }
avalon-sees-decoy =
    {""}**Uno de estos es del bien, y los demás, del mal**
    { $players }
avalon-sees-split =
    {""}**🎯 Mal seguro: estos jugadores son del mal, sin duda**
    { $certain }
    {""}**❓ Pareja mixta: uno es del mal y el otro, del bien**
    { $mixed }
avalon-sees-merlin =
    {""}**Merlín o Morgana, por orden de asiento**
    { $players }
avalon-sees-teammates =
    {""}**Los jugadores del mal que conoces**
    { $players }
avalon-sees-next =
    {""}**El siguiente jugador del mal en el anillo**
    { $player }
avalon-sees-empty-group = Nadie
avalon-unseen = Jugadores del mal que no ves: { $count }
avalon-finding = { $side ->
    [good] 🔮 La Dama del Lago muestra que { $target } es **del bien**.
   *[evil] 🔮 La Dama del Lago muestra que { $target } es **del mal**.
  }

avalon-title = ## Avalon
avalon-begins = ## Empieza Avalon
avalon-nobody = nadie
avalon-waiting = Esperando a { $players }.
avalon-track-quest = { $fails ->
    [1] { $mark } { $size }
   *[other] { $mark } { $size } (requiere { $fails } fracasos)
  }
avalon-rejections = Equipos rechazados seguidos: { $count }
avalon-past-quest = Misión { $quest }: { $team } (cartas de Fracaso: { $fails })
avalon-past-look = 🔮 { $holder } vio a { $target }
avalon-proposed = { $leader } propone a { $team }.
avalon-passed-unvoted = Es la quinta propuesta, así que sale sin votación.
avalon-ballot =
    { $approved ->
        [yes] **Se aprueba el equipo.**
       *[no] **Se rechaza el equipo.**
      }
    👍 { $ayes }
    👎 { $noes }
avalon-quest-ended = { $succeeded ->
    [yes] **La misión { $quest } tiene éxito.** Cartas de Fracaso: { $fails }
   *[no] **La misión { $quest } fracasa.** Cartas de Fracaso: { $fails }
  }
avalon-inspected = 🔮 { $holder } descubre el bando de { $target }, que recibe a la Dama.
avalon-assassinated = 🗡️ { $assassin } es el asesino y señala a { $target } como Merlín.

avalon-ask-proposal = **Misión { $quest }:** { $leader }, propón un equipo de { $size }.
avalon-choose-team = Elegir equipo
avalon-ask-vote =
    {""}**Votación:** ¿enviar a { $team }?
    -# Por votar: { $voters }
avalon-approve = Aprobar
avalon-reject = Rechazar
avalon-ask-quest = **Misión { $quest }:** { $team }, jueguen una carta. Nadie verá cuál.
avalon-success = Éxito
avalon-fail = Fracaso
avalon-ask-lady = **La Dama del Lago:** { $holder }, elige a un jugador.
avalon-use-lady = Usar la Dama
avalon-ask-assassin = **Tres misiones han tenido éxito.** Asesino, encuentra a Merlín.
avalon-name-merlin = Señalar a Merlín
avalon-my-role = Mi rol

avalon-choose-players = { $count ->
    [one] Elige a { $count } jugador para la misión.
   *[other] Elige a { $count } jugadores para la misión.
  }
avalon-choose-to-see = ¿De quién quieres descubrir el bando?
avalon-choose-merlin = ¿Quién es Merlín?
avalon-players = Jugadores
avalon-name-unknown = (nombre desconocido)
avalon-strike-question = ¿Señalar a { $target } como Merlín? Eso termina la partida.
avalon-strike = Atacar
avalon-you-approved = Votaste a favor.
avalon-you-rejected = Votaste en contra.
avalon-you-played-success = Jugaste Éxito.
avalon-you-played-fail = Jugaste Fracaso.
avalon-you-proposed = Tu equipo queda propuesto.
avalon-you-chose = Tu elección está hecha.

avalon-won-three-successes = ## Gana el bien: tres misiones tuvieron éxito
avalon-won-three-fails = ## Gana el mal: tres misiones fracasaron
avalon-won-merlin-assassinated = ## Gana el mal: el asesino encontró a Merlín
avalon-won-five-rejections = ## Gana el mal: se rechazaron cinco equipos seguidos
avalon-good-side =
    ### El bien
    { $players }
avalon-evil-side =
    ### El mal
    { $players }
avalon-ring = **Anillo del mal:** { $ring }
avalon-was-assassin = 🗡️ Debía encontrar a Merlín
avalon-was-named = 💀 Blanco del asesino
avalon-was-certain = 🎯 Mal seguro
avalon-was-mixed = 🔀 Pareja mixta
avalon-was-decoy = 🃏 Señuelo
