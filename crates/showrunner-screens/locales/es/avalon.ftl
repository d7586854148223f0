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
avalon-guide = Explicar los roles
avalon-guide-title = ## Los roles y las opciones en juego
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
avalon-about-oberon-standard = Del mal. Los suyos no lo conocen
avalon-about-oberon-chaos = Del mal. Nadie lo conoce
avalon-about-lunatic = Del mal. Debe jugar Fracaso. 7 jugadores o más
avalon-about-brute = Del mal. No puede jugar Fracaso en las misiones 4 y 5. 7 jugadores o más
avalon-one-oberon = Elige un solo Oberón, no los dos.
avalon-about-servant = Del bien. No conoce a nadie
avalon-about-assassin = Del mal. Tras tres éxitos, tiene un intento para robar la victoria
avalon-about-minion = Del mal. Conoce a los demás jugadores del mal
avalon-menu-good = Más roles del bien
avalon-menu-evil = Más roles del mal
avalon-about-tristan = Del bien. Conoce a Isolda. El asesino gana si señala a ambos
avalon-about-isolde = Del bien. Conoce a Tristán. El asesino gana si señala a ambos
avalon-about-mordred-assassin = Del mal. Sustituye al Asesino, y Merlín no lo ve
avalon-about-hitberon = Del mal. No ve a nadie, pero los suyos saben quién es
avalon-about-melron = Del bien. Se le dice que es Merlín, y ve a jugadores al azar
avalon-about-moregano = Del bien. Se le dice que es Morgana. Su Fracaso cuenta como Éxito. Requiere a Morgana
avalon-about-merlin-pure = Del bien. Sustituye a Merlín y sabe el rol de cada jugador del mal que ve
avalon-about-good-lancelot = Del bien. Desde la misión 3, una carta de lealtad puede pasarlo al mal
avalon-about-evil-lancelot = Del mal. Debe jugar Fracaso. Desde la misión 3, una carta de lealtad puede pasarlo al bien
avalon-about-guinevere = Del bien. Ve a los dos Lancelot, no sus bandos. El asesino gana si la señala
avalon-about-troublemaker = Del bien. Parece del mal ante una Dama, el Árbitro, el Señor y el Clérigo
avalon-about-trickster = Del mal. Parece del bien ante una Dama, el Árbitro, el Señor y el Clérigo
avalon-about-cleric = Del bien. Ve el bando de quien lideró la misión 1. El asesino gana si acierta su rol y otro más
avalon-about-revealer = Del mal. Queda al descubierto cuando fracasa una segunda misión
avalon-pair-tristan = Tristán e Isolda
avalon-pair-good-lancelot = Los dos Lancelot
avalon-about-pair-tristan = Del bien. Se conocen entre sí. El asesino gana si señala a ambos
avalon-about-pair-good-lancelot = Uno del bien y otro del mal. Desde la misión 3, una carta de lealtad puede cambiar sus bandos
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
avalon-about-token-lady-of-the-lake = Tras las misiones 2, 3 y 4, un jugador descubre el bando de otro
avalon-rule-ring = Anillo del mal
avalon-about-rule-ring = Cada jugador del mal ve solo a otro
avalon-rule-fifth = La quinta propuesta se aprueba
avalon-about-rule-fifth = El quinto equipo de una misión sale sin votación
avalon-menu-cards = Cartas y adivinanza
avalon-about-token-lady-of-the-sea = En lugar de la Dama del Lago: muestra también el rol de un jugador del mal
avalon-about-token-ref-of-the-rain = Tras cada misión fracasada, un jugador descubre el bando de otro
avalon-about-token-sire-of-the-sea = Tras las misiones 2, 3 y 4, un jugador muestra su propio bando a otro
avalon-rule-excalibur = Excalibur
avalon-about-rule-excalibur = En cada misión, un miembro puede invertir la carta de otro
avalon-rule-quiz = Adivinanza de Merlín
avalon-about-rule-quiz = Antes de mostrar los roles, todos intentan adivinar quién es Merlín
avalon-menu-sets = Combinaciones para esta mesa
avalon-set-basic = Básica
avalon-about-set-basic = Merlín y el Asesino, para una primera partida
avalon-set-classic = Clásica
avalon-about-set-classic = Percival y Morgana. En mesas más grandes, también la Dama y Mordred
avalon-set-split-intel = Medias verdades
avalon-about-set-split-intel = La clásica, con Información dividida y la adivinanza de Merlín
avalon-set-lovers = Amantes
avalon-about-set-lovers = Tristán e Isolda contra Mordred asesino
avalon-set-delusions = Espejismos
avalon-about-set-delusions = Melron y Moregano: ni Merlín ni Morgana pueden fiarse de su carta
avalon-set-lancelots = Los Lancelot
avalon-about-set-lancelots = Los Lancelot, Ginebra y Excalibur. 7 jugadores o más
avalon-set-inquisition = Inquisición
avalon-about-set-inquisition = El Clérigo y la Dama del Mar, y dos roles que los engañan. 7 jugadores o más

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
avalon-striker-duty = 🗡️ Si tres misiones tienen éxito, tendrás un intento contra un objetivo: { $targets }.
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
avalon-sees-lover =
    {""}**Tu amor, que es del bien**
    { $player }
avalon-sees-lancelots =
    {""}**Los dos Lancelot, por orden de asiento**
    { $players }
avalon-sees-empty-group = Nadie
avalon-unseen = Jugadores del mal que no ves: { $count }
avalon-finding = { $side ->
    [good] 🔮 La Dama del Lago muestra que { $target } es **del bien**.
   *[evil] 🔮 La Dama del Lago muestra que { $target } es **del mal**.
  }
avalon-check = { $side ->
    [good] { $source }: { $target } aparece como **del bien**.
   *[evil] { $source }: { $target } aparece como **del mal**.
  }
avalon-check-role = { $source }: { $target } aparece como **del mal**, con el rol de **{ $role }**.
avalon-nothing-learned = 🕯️ Terminó la primera misión y el Clérigo tuvo su turno. A ti no te mostró nada.
avalon-turned = { $failed ->
    [yes] ⚔️ En la misión { $quest }, Excalibur invirtió la carta de { $player }. Era **Fracaso**.
   *[no] ⚔️ En la misión { $quest }, Excalibur invirtió la carta de { $player }. Era **Éxito**.
  }
avalon-after-switch = -# Los Lancelot cambiaron de bando, así que todos reciben su rol de nuevo. Las listas siguen como se repartieron.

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
avalon-past-turned = ⚔️ invirtió la carta de { $player }
avalon-past-loyalty = 🔄 Cartas de lealtad descubiertas: { $cards }. Cambios entre ellas: { $switches }.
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
avalon-inspected-sea = 🌊 { $holder } examina a { $target }, que recibe a la Dama del Mar.
avalon-inspected-ref = 🌧️ { $holder } descubre el bando de { $target }, que recibe al Árbitro de la Lluvia.
avalon-inspected-sire = 🔱 { $target } descubre el bando de { $holder } y recibe al Señor del Mar.
avalon-struck = 🗡️ { $assassin } es el asesino y señala a { $players } como { $target }.
avalon-unmasked = 🗡️ El asesino dice que el rol de { $player } es { $role }.
avalon-cards-are-in = Ya se jugaron todas las cartas.
avalon-struck-in-secret = 🗡️ El asesino ya eligió, y será un secreto hasta que termine la adivinanza.
avalon-role-shown = 👁️ Ahora todos conocen el rol de { $player }: **{ $role }**.
avalon-loyalty-blank = 🔄 La carta de lealtad está en blanco. Los Lancelot conservan su bando.
avalon-loyalty-switch = 🔄 **Los Lancelot cambian de bando.**
avalon-excalibur-given = ⚔️ { $holder } recibe Excalibur.
avalon-excalibur-used = ⚔️ { $holder } invierte la carta de { $target }.
avalon-excalibur-unused = ⚔️ { $holder } no usa Excalibur.
avalon-quiz-closed = Terminó la adivinanza.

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
avalon-ask-token = **{ $token }:** { $holder }, elige a un jugador.
avalon-use-token = Elegir a un jugador
avalon-ask-give = **Excalibur:** { $leader }, entrégala a alguien del equipo: { $players }.
avalon-give = Entregar Excalibur
avalon-ask-turn = **Excalibur:** { $holder }, invierte la carta de otro miembro o pasa.
avalon-turn = Invertir una carta
avalon-pass = Pasar
avalon-ask-strike = **Tres misiones han tenido éxito.** Asesino, encuentra un objetivo: { $targets }.
avalon-make-attempt = Elegir un objetivo
avalon-ask-unmask = **Después del Clérigo, uno más.** Asesino, encuentra a un jugador con uno de estos roles: { $roles }.
avalon-name-role = Nombrar un rol
avalon-ask-quiz = **La partida está decidida. ¿Quién es Merlín?** Cada jugador responde una vez. Los roles se muestran, como mucho, { $seconds } segundos después de empezar la adivinanza.
avalon-guess = Adivinar
avalon-skip = Omitir
avalon-my-role = Mi rol

avalon-choose-players = { $count ->
    [one] Elige a { $count } jugador para la misión.
   *[other] Elige a { $count } jugadores para la misión.
  }
avalon-choose-to-see = ¿De quién quieres descubrir el bando?
avalon-choose-merlin = ¿Quién es Merlín?
avalon-choose-to-show = ¿Quién descubrirá tu bando?
avalon-choose-holder = ¿Quién llevará Excalibur?
avalon-choose-card = ¿De quién es la carta que vas a invertir?
avalon-choose-target = Tienes un solo intento. Responde a una de estas preguntas.
avalon-pick-merlin = ¿Quién es Merlín?
avalon-pick-lovers = ¿Quiénes son Tristán e Isolda?
avalon-pick-guinevere = ¿Quién es Ginebra?
avalon-pick-cleric = ¿Quién es el Clérigo? Luego deberás nombrar otro rol
avalon-choose-role = Señala a otro jugador del bien con su rol. Responde a una de estas preguntas.
avalon-pick-role = ¿Quién tiene el rol de { $role }?
avalon-players = Jugadores
avalon-name-unknown = (nombre desconocido)
avalon-strike-question = ¿Señalar a { $target } como Merlín? Eso termina la partida.
avalon-attempt-question = ¿Señalar a { $players } como { $target }? No tendrás otro intento.
avalon-unmask-question = ¿Decir que el rol de { $player } es { $role }? Eso termina la partida.
avalon-strike = Atacar
avalon-you-approved = Votaste a favor.
avalon-you-rejected = Votaste en contra.
avalon-you-played-success = Jugaste Éxito.
avalon-you-played-fail = Jugaste Fracaso.
avalon-you-proposed = Tu equipo queda propuesto.
avalon-you-chose = Tu elección está hecha.
avalon-you-guessed = Tu respuesta es { $player }.
avalon-you-skipped = Omitiste la adivinanza.

avalon-won-three-successes = ## Gana el bien: tres misiones tuvieron éxito
avalon-won-three-fails = ## Gana el mal: tres misiones fracasaron
avalon-won-merlin-assassinated = ## Gana el mal: el asesino encontró a Merlín
avalon-won-five-rejections = ## Gana el mal: se rechazaron cinco equipos seguidos
avalon-won-lovers-assassinated = ## Gana el mal: el asesino encontró a Tristán e Isolda
avalon-won-guinevere-assassinated = ## Gana el mal: el asesino encontró a Ginebra
avalon-won-cleric-assassinated = ## Gana el mal: el asesino encontró al Clérigo y acertó otro rol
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
avalon-was-striker = 🗡️ Tenía la tarea de asesinar
avalon-was-named-for = 💀 Blanco del ataque contra { $target }
avalon-was-named-as = 💀 Blanco del asesino como { $role }
avalon-lancelots-switched = 🔄 Cada Lancelot terminó en el bando en el que empezó el otro.
avalon-false-list = 🌀 La lista falsa de { $player }: { $players }
avalon-false-groups = 🌀 Los grupos falsos de { $player }. Mal seguro: { $certain }. Pareja mixta: { $mixed }
avalon-cards =
    ### Cartas jugadas
    { $quests }
avalon-quest-cards = Misión { $quest }: { $cards }
avalon-quiz-result =
    ### ¿Quién es Merlín?
    { $tally }
    -# Omitieron: { $skips }. Sin respuesta: { $unanswered }.
avalon-quiz-votes = { $votes ->
    [one] { $player }: { $votes } voto
   *[other] { $player }: { $votes } votos
  }
avalon-quiz-most-named = 🏆 Más votos
avalon-quiz-merlin = 🧙 El verdadero Merlín
